import type { TriggerDetail } from '../types.js'
import { type Case, type Cell, confusion, label } from './confusion.js'
import { heatMap } from './heat-map.js'
import { type Content, h } from './markup.js'
import { badge, bullets, facts, leftOut, table, text, wrongFirst } from './parts.js'
import { rateBars } from './rates.js'

const MAX_MIX_UPS = 50

export function trigger({ cases, scores, notes }: TriggerDetail): Content {
  return [facts({ Notes: bullets(notes) }), scores && charts(rateBars(scores), cases), wrongFirst(cases, 'case', list)]
}

/** The bars, the commonest mistakes beside them, and the heat map. */
export function charts(bars: Content, cases: readonly Case[]): Content {
  const cells = confusion(cases)
  return h`<div class="charts">${bars}${mixUps(cells.filter(({ wrong }) => wrong > 0))}</div>${heatMap(cells)}`
}

function mixUps(cells: Cell[]): Content {
  if (cells.length === 0) return false
  return h`<figure>
    <figcaption><h4>Commonest mistakes</h4> ${leftOut(cells.length - MAX_MIX_UPS, 'pair')}</figcaption>
    ${table(['Expected', 'Fired', 'Prompts'], cells.slice(0, MAX_MIX_UPS), (cell) => [label(cell.expected), label(cell.actual), cell.wrong])}
  </figure>`
}

function list(cases: Case[]): Content {
  return table(['Prompt', 'Expected', 'Fired'], cases, ({ prompt, expected, actual, ok }) => [
    text(prompt),
    badge('plain', label(expected)),
    badge(ok ? 'plain' : 'failed', label(actual)),
  ])
}
