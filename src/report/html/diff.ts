import { type Change, changes } from '../../core/diff.js'
import { count } from '../../core/text.js'
import { within } from '../display.js'
import { type Content, h, type Markup } from './markup.js'
import { leftOut, text } from './parts.js'
import { wordChanges } from './words.js'

const CONTEXT = 3
// Characters of HTML for one diff, and for one side of one row.
const BUDGET = 40_000
const CELL_BUDGET = 8000
const MAX_UNCHANGED = 600

type Row = { same: string } | { skipped: number } | { before?: string; after?: string }

/** The baseline beside the output, with the changed words marked. */
export function sideBySide(baseline: string, output: string): Content {
  if (baseline === output)
    return h`<div class="quote"><b>Baseline and output are equal</b><pre>${text(output)}</pre></div>`
  const { shown, left } = within(rowsOf(changes(baseline, output)), BUDGET, row)
  return h`<table class="diff"><thead><tr><th>Baseline</th><th>Output</th></tr></thead><tbody>${shown}</tbody></table>${leftOut(left, 'row')}`
}

function rowsOf(all: Change[]): Row[] {
  const stretches: Change[][] = []
  for (const [index, change] of all.entries()) {
    if (index === 0 || (change[0] === 0) !== (all[index - 1]![0] === 0)) stretches.push([])
    stretches.at(-1)!.push(change)
  }
  return stretches.flatMap((stretch) => {
    const side = (wanted: Change[0]): string[] => stretch.filter(([s]) => s === wanted).map(([, piece]) => piece)
    return stretch[0]![0] === 0 ? unchanged(side(0)) : changed(side(-1), side(1))
  })
}

function unchanged(pieces: string[]): Row[] {
  const rows = pieces.map((same) => ({ same }))
  if (rows.length <= 2 * CONTEXT + 2) return rows
  return [...rows.slice(0, CONTEXT), { skipped: rows.length - 2 * CONTEXT }, ...rows.slice(-CONTEXT)]
}

function changed(before: string[], after: string[]): Row[] {
  if (before.length === after.length) return before.map((piece, index) => ({ before: piece, after: after[index] }))
  const whole = (pieces: string[]): string | undefined => (pieces.length > 0 ? pieces.join('\n') : undefined)
  return [{ before: whole(before), after: whole(after) }]
}

function row(item: Row): Markup {
  if ('skipped' in item) return h`<tr><td class="gap" colspan="2">${count(item.skipped, 'unchanged line')}</td></tr>`
  if ('same' in item) return h`<tr><td>${ends(item.same)}</td><td>${ends(item.same)}</td></tr>`
  const words = wordChanges(item.before ?? '', item.after ?? '')
  return h`<tr>${item.before === undefined ? blank() : cell(words, -1)}${item.after === undefined ? blank() : cell(words, 1)}</tr>`
}

function blank(): Markup {
  return h`<td class="gap"></td>`
}

function cell(words: Change[], side: -1 | 1): Markup {
  const { shown, left } = within(
    words.filter(([other]) => other !== -side),
    CELL_BUDGET,
    ([other, part]) =>
      other === 0 ? h`${ends(part)}` : side < 0 ? h`<del>${text(part)}</del>` : h`<ins>${text(part)}</ins>`,
  )
  return h`<td class="${side < 0 ? 'before' : 'after'}">${shown}${leftOut(left, 'passage')}</td>`
}

/** Long unchanged text keeps both ends, which is where the changes are. */
function ends(part: string): Content {
  if (part.length <= 2 * MAX_UNCHANGED) return part
  const half = MAX_UNCHANGED / 2
  return [text(part.slice(0, -half), half), ' ', part.slice(-half)]
}
