import { visible } from '../core/text'
import { diagramOf } from './diagram'
import { sectionsOf, siteOf } from './report'
import type { Receipt } from './types'

const escaped = (text: string): string =>
  visible(text, 5000).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)

const STYLE = `body{font:15px/1.5 system-ui,sans-serif;max-width:46rem;margin:2rem auto;padding:0 1rem;color:#0f172a}
article+article{break-before:page;margin-top:4rem}h1{font-size:1.25rem;border-left:6px solid #64748b;padding-left:.75rem}
h2{font-size:.8rem;text-transform:uppercase;color:#475569;margin:1.25rem 0 .25rem;break-after:avoid}
.clear h1{border-color:#15803d}.caution h1,.risky h1{border-color:#b45309}.critical h1{border-color:#b91c1c}
ul{margin:0;padding-left:1.2rem}li{overflow-wrap:anywhere;white-space:pre-wrap;break-inside:avoid}
svg{max-width:100%;break-inside:avoid;font-size:9px}rect{fill:#f1f5f9;stroke:#94a3b8}path{fill:none;stroke:#475569}`

function svgOf(receipt: Receipt): string {
  const diagram = diagramOf(receipt)
  if (!diagram) return ''
  const boxes = diagram.boxes.map(({ x, y, width, height, lines, step }) => {
    const texts = lines.map(
      (line, index) =>
        `<text x="${x + width / 2}" y="${y + height / 2 + 3 + (index - (lines.length - 1) / 2) * 13}" text-anchor="middle">${escaped(line)}</text>`,
    )
    const number = step ? `<text x="${x + 6}" y="${y - 2}" font-size="7">Step ${escaped(step)}</text>` : ''
    return `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="8"/>${number}${texts.join('')}`
  })
  const arrows = diagram.arrows.map((path) => `<path d="${path}"/>`)
  return `<svg role="img" aria-label="Token flows" width="${diagram.width * 1.6}" viewBox="0 0 ${diagram.width} ${diagram.height}">${[...arrows, ...boxes].join('')}</svg>`
}

function articleOf(receipt: Receipt): string {
  const sections = sectionsOf(receipt, true).map(
    ({ title, lines }) => `<h2>${title}</h2><ul>${lines.map((line) => `<li>${escaped(line)}</li>`).join('')}</ul>`,
  )
  const { verdict, display, explanation } = receipt
  return `<article class="${escaped(verdict.level)}"><p>${escaped(siteOf(receipt))} on ${escaped(display.chain)}</p><h1>${escaped(verdict.headline)}</h1><p>${escaped(explanation.summary)}</p>${svgOf(receipt)}${sections.join('\n')}</article>`
}

/** One page that loads nothing and runs nothing. */
export const toHtml = (receipts: Receipt[]): string => `<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Plainsign receipt</title><style>${STYLE}</style>
<main>${receipts.map(articleOf).join('\n')}</main></html>
`
