import { useMemo, useState } from 'react'
import { diagramOf, type FlowNote, type Receipt, sourcesText, stepOf } from '../../src/entries/pages'

function Attributes({ flow }: { flow: FlowNote }) {
  const attributes = {
    Type: flow.actionType.replace('_', ' '),
    Why: flow.intent,
    How: flow.mechanism,
    Needs: flow.precondition,
    Result: flow.result,
    Sources: sourcesText(flow.sources),
  }
  return (
    <dl
      aria-label={`Step ${stepOf(flow.ref)}`}
      aria-live="polite"
      className="-bottom-2 grid gap-x-3 gap-y-1 rounded-lg bg-slate-100 p-2.5 text-xs dark:bg-slate-800 roomy:sticky roomy:grid-cols-[auto_1fr]"
    >
      {Object.entries(attributes).map(([name, value]) => (
        <div key={name} className="contents">
          <dt className="muted whitespace-nowrap">{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

/** The token-flow diagram. Choosing a step shows its five attributes. */
export function Flows({ receipt }: { receipt: Receipt }) {
  const { effects, explanation, display } = receipt
  const diagram = useMemo(() => diagramOf(receipt), [receipt])
  const [chosen, choose] = useState(diagram?.boxes[1]?.ref ?? effects.transfers[0]?.ref)
  const routing = effects.transfers.filter(({ ref }) => !diagram?.boxes.some((box) => box.ref === ref))
  const isAllRouting = routing.every(({ from, to }) => from !== display.account && to !== display.account)
  const flow = explanation.flows.find(({ ref }) => ref === chosen)
  const styleOf = (ref?: string) =>
    `rounded-lg border text-[11px] leading-4 ${ref === chosen ? 'border-indigo-600 bg-indigo-50 ring-1 ring-indigo-600 dark:border-indigo-300 dark:bg-indigo-950 dark:ring-indigo-300' : 'border-slate-300 dark:border-slate-600'}`
  return (
    <>
      {diagram && (
        <div className="overflow-x-auto">
          <div className="relative mx-auto" style={{ width: diagram.width, height: diagram.height }}>
            <svg aria-hidden width={diagram.width} height={diagram.height} className="fill-none stroke-slate-500">
              {diagram.arrows.map((path) => (
                <path key={path} d={path} />
              ))}
            </svg>
            {diagram.boxes.map(({ ref, step, lines, x, y, width, height }) => {
              const style = { position: 'absolute', left: x, top: y, width, height } as const
              if (!ref)
                return (
                  <div
                    key="user"
                    style={style}
                    className="grid place-items-center rounded-full bg-indigo-700 text-xs font-semibold text-white"
                  >
                    {lines[0]}
                  </div>
                )
              return (
                <button
                  key={ref}
                  type="button"
                  aria-pressed={ref === chosen}
                  style={style}
                  className={`scroll-mb-44 px-1 ${styleOf(ref)}`}
                  onClick={() => choose(ref)}
                >
                  <span className="absolute -top-2 left-2 rounded-full bg-slate-700 px-1.5 text-[10px] font-semibold leading-[14px] text-white dark:bg-slate-600">
                    <span className="sr-only">Step </span>
                    {step}
                  </span>{' '}
                  <span className="block truncate font-semibold">{lines[0]}</span>
                  <span className="muted block truncate">{lines[1]}</span>
                </button>
              )
            })}
          </div>
        </div>
      )}
      {routing.length > 0 && (
        <details open={!diagram}>
          <summary className="muted cursor-pointer py-1 text-xs">
            {isAllRouting ? 'Routing between others' : 'More steps'} ({routing.length})
          </summary>
          {routing.map(({ ref, from, to }) => (
            <button
              key={ref}
              type="button"
              aria-pressed={ref === chosen}
              className={`mt-1 block w-full scroll-mb-44 px-2 py-1 text-left ${styleOf(ref)}`}
              onClick={() => choose(ref)}
            >
              <span className="muted">Step {stepOf(ref)}: </span>
              <b>{display.amounts[ref]}</b>
              <span className="block">
                {display.parties[from]} → {display.parties[to]}
              </span>
            </button>
          ))}
        </details>
      )}
      {flow && <Attributes flow={flow} />}
    </>
  )
}
