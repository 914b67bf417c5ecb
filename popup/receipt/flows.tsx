import { useMemo, useState } from 'react'
import type { FlowNote } from '../../src/explain/flow-notes'
import { diagramOf } from '../../src/receipt/diagram'
import type { Receipt } from '../../src/receipt/types'

function Attributes({ flow }: { flow: FlowNote }) {
  const attributes = {
    Type: flow.actionType.replace('_', ' '),
    Why: flow.intent,
    How: flow.mechanism,
    Needs: flow.precondition,
    Result: flow.result,
    Sources: flow.sources.join('; '),
  }
  return (
    <dl
      aria-label={`Step ${flow.ref.slice(2)}`}
      aria-live="polite"
      className="sticky bottom-0 grid grid-cols-[auto_1fr] gap-x-3 gap-y-1 rounded-lg bg-slate-100 p-2.5 text-xs dark:bg-slate-800"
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
  const flow = explanation.flows.find(({ ref }) => ref === chosen)
  const styleOf = (ref?: string) =>
    `rounded-lg border text-[11px] leading-4 ${ref === chosen ? 'border-2 border-indigo-600 dark:border-indigo-300' : 'border-slate-400 dark:border-slate-600'}`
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
            {diagram.boxes.map(({ ref, lines, x, y, width, height }) => {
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
                  className={`px-1 ${styleOf(ref)}`}
                  onClick={() => choose(ref)}
                >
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
          <summary className="muted cursor-pointer py-1 text-xs">Routing between others ({routing.length})</summary>
          {routing.map(({ ref, from, to }) => (
            <button
              key={ref}
              type="button"
              aria-pressed={ref === chosen}
              className={`mt-1 block w-full px-2 py-1 text-left ${styleOf(ref)}`}
              onClick={() => choose(ref)}
            >
              <b>
                {ref.slice(2)}. {display.amounts[ref]}
              </b>{' '}
              {display.parties[from]} → {display.parties[to]}
            </button>
          ))}
        </details>
      )}
      {flow && <Attributes flow={flow} />}
    </>
  )
}
