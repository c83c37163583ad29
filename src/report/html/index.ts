import { entriesOf } from '../entries.js'
import { summaryLine } from '../summary.js'
import type { FileRun } from '../types.js'
import { h } from './markup.js'

/** The run as one self-contained page. */
export function htmlReport(runs: readonly FileRun[]): string {
  const rows = Object.values(entriesOf(runs))
    .flat()
    .map((entry) => h`<li>${entry.outcome}: ${entry.test}: ${entry.summary} (${entry.source})</li>`)
  return h`<!doctype html><meta charset="utf-8"><title>expect-agent</title><p>${summaryLine(runs)}</p><ul>${rows}</ul>`
    .html
}
