import { clip, count } from '../../core/text.js'
import { within } from '../display.js'
import { type Content, h, type Markup } from './markup.js'

const MAX_TEXT = 4000
// Characters of HTML for one list inside one assertion.
const LIST_BUDGET = 1_500_000
const MAX_UNFOLDED = 8

export type Tone = 'failed' | 'not-run' | 'held' | 'scripted' | 'plain'

export function badge(tone: Tone, label: string): Markup {
  return h`<span class="badge ${tone}">${label}</span>`
}

/** One entry of a chart's legend. */
export function key(kind: Tone | 'range' | 'needs', label: string): Markup {
  return h`<span class="legend"><i class="key ${kind}"></i>${label}</span> `
}

/** Text of any length, cut for display. */
export function text(value: string, length = MAX_TEXT): Content {
  return value.length > length ? [clip(value, length), ' ', leftOut(value.length - length + 1, 'character')] : value
}

export function leftOut(n: number, noun: string): Content {
  return n > 0 && h`<span class="left-out">${count(n, `more ${noun}`)} left out</span>`
}

/** Renders as many items as one list may hold, and a note about the rest. */
export function bounded<T>(items: readonly T[], noun: string, render: (item: T) => Markup): [Content, Content] {
  const { shown, left } = within(items, LIST_BUDGET, render)
  return [shown, leftOut(left, noun)]
}

/** Labelled values, without the empty ones. */
export function facts(values: Record<string, Content>): Content {
  const rows = Object.entries(values).filter(([, value]) => value)
  return rows.length > 0 && h`<dl>${rows.map(([label, value]) => h`<dt>${label}</dt><dd>${value}</dd>`)}</dl>`
}

export function bullets(lines: readonly string[]): Content {
  return lines.length > 0 && h`<ul>${bounded(lines, 'line', (line) => h`<li>${text(line)}</li>`)}</ul>`
}

/** On a narrow screen the rows stack, and each cell shows its own heading. */
export function table<T>(heads: string[], items: readonly T[], cells: (item: T) => Content[]): Markup {
  const [rows, note] = bounded(
    items,
    'row',
    (item) => h`<tr class="item">${cells(item).map((cell, at) => h`<td data-head="${heads[at]}">${cell}</td>`)}</tr>`,
  )
  const head = heads.map((name) => h`<th>${name}</th>`)
  return h`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${rows}</tbody></table></div>${note}`
}

/** What went wrong, then what held, which is folded away unless it is short and all there is. */
export function wrongFirst<T extends { ok: boolean }>(
  items: readonly T[],
  noun: string,
  render: (some: T[]) => Content,
): Content {
  const [wrong, held] = [items.filter(({ ok }) => !ok), items.filter(({ ok }) => ok)]
  if (held.length === 0) return wrong.length > 0 && render(wrong)
  if (wrong.length === 0 && held.length <= MAX_UNFOLDED) return render(held)
  return [
    wrong.length > 0 && [h`<h4>${count(wrong.length, noun)} failed</h4>`, render(wrong)],
    fold(`${count(held.length, noun)} held`, render(held)),
  ]
}

export function fold(title: string, content: Content): Markup {
  return h`<details class="fold"><summary>${title}</summary>${content}</details>`
}
