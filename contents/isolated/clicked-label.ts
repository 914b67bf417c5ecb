/** A label binds one request, for this long. */
const LABEL_LIFE_MS = 10_000
const CONTROLS = 'button, a, input, summary, label, [role=button], [role=link], [role=menuitem], [onclick]'
const LONGEST_PLAIN_TEXT = 80

let last: { label: string; at: number; isPress: boolean } | undefined

/** The element that was really hit. A closed shadow root hides it from the event's path. */
function targetOf(event: Event): Element | undefined {
  let target = event.composedPath().find((node): node is Element => node instanceof Element)
  while (target instanceof HTMLElement) {
    const root = chrome.dom?.openOrClosedShadowRoot(target)
    const isPointed = event instanceof MouseEvent && (event.detail > 0 || event.type === 'pointerdown')
    const inner = isPointed ? root?.elementFromPoint(event.clientX, event.clientY) : root?.activeElement
    if (!inner || inner === target || !root?.contains(inner)) break
    target = inner
  }
  return target
}

function labelOf(event: Event): string {
  const target = targetOf(event)
  const inPath = event.composedPath().find((node): node is Element => node instanceof Element && node.matches(CONTROLS))
  const control = target?.closest(CONTROLS) ?? inPath ?? target
  // What is typed into a field is not a label, and may be private.
  if (
    !control ||
    control.matches('textarea, select, [contenteditable], input:not([type=button], [type=submit], [type=image])')
  )
    return ''
  // biome-ignore lint/performance/useDomNodeTextContent: only text that the user could see is a label
  const shown = control instanceof HTMLInputElement ? control.value || control.alt : (control as HTMLElement).innerText
  const text = (
    shown?.trim() ||
    control.getAttribute('aria-label') ||
    control.querySelector('img')?.alt ||
    control.getAttribute('title') ||
    ''
  ).replace(/\s+/g, ' ')
  // A click on a page's background is a click on all of its text. A label is cut just past the engine's own limit.
  return text.length > LONGEST_PLAIN_TEXT && !control.matches(CONTROLS) ? '' : text.slice(0, 2001)
}

function record(event: Event): void {
  if (!event.isTrusted || (event instanceof KeyboardEvent && event.key !== 'Enter' && event.key !== ' ')) return
  // The label as it was when pressed counts: a page can change it between the press and the click.
  if (event.type === 'click' && last?.isPress && event.timeStamp - last.at < 2000) return
  last = { label: labelOf(event), at: event.timeStamp, isPress: event.type !== 'click' }
}

export function watchClicks(): void {
  for (const type of ['pointerdown', 'keydown', 'click']) addEventListener(type, record, true)
}

export function takeLabel(): string | undefined {
  const label = last && performance.now() - last.at < LABEL_LIFE_MS ? last.label : ''
  if (last) last.label = ''
  return label || undefined
}
