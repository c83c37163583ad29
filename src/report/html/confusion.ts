import { clip, compareText } from '../../core/text.js'
import { groupBy } from '../entries.js'
import type { TriggerDetail } from '../types.js'

export type Case = TriggerDetail['cases'][number]

/** The prompts that expected one skill and got another, or the same. */
export interface Cell {
  expected: string | null
  actual: string | null
  total: number
  wrong: number
  /** Its part of all the prompts that expected this skill. */
  share: number
}

/** Only the cells that are not empty, those with the most mistakes first. */
export function confusion(cases: readonly Case[]): Cell[] {
  return [...groupBy(cases, (item) => item.expected)]
    .flatMap(([expected, row]) =>
      [...groupBy(row, (item) => item.actual)].map(([actual, some]) => ({
        expected,
        actual,
        total: some.length,
        wrong: some.filter(({ ok }) => !ok).length,
        share: some.length / row.length,
      })),
    )
    .sort((a, b) => b.wrong - a.wrong || compareText(a.expected ?? '', b.expected ?? ''))
}

/** One order for both axes, "none" first. Skills that are confused stand side by side, the worst at the top left. */
export function axes(cells: readonly Cell[]): { rows: (string | null)[]; columns: (string | null)[] } {
  const order = [...new Set([null, ...cells.flatMap((cell) => [cell.expected, cell.actual])])]
  const expected = new Set(cells.map((cell) => cell.expected))
  const rows = order.filter((name) => expected.has(name))
  // Competitors have no row, and go last so that the diagonal stays straight.
  return { rows, columns: [...new Set([null, ...rows, ...order])] }
}

export function label(name: string | null): string {
  return name === null ? '(none)' : clip(name, 128)
}
