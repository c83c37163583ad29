import { count } from '../../core/text.js'
import type { Entry, Outcome } from '../entries.js'
import { summaryLine } from '../summary.js'
import type { FileRun } from '../types.js'
import { OUTCOME_NAMES } from './entry.js'
import { h, type Markup } from './markup.js'

type Entries = Record<Outcome, Entry[]>

/** Such as `2 failed, 1 not run, 40 held`. */
export function headline(entries: Entries): string {
  const counts = outcomes(entries).flatMap(([, name, n]) => (n > 0 ? [`${n} ${name.toLowerCase()}`] : []))
  return counts.join(', ') || 'No assertions were made'
}

export function header(runs: readonly FileRun[], entries: Entries): Markup {
  const all = outcomes(entries)
  const files = new Set(runs.map(({ file }) => file)).size
  const total = all.reduce((sum, [, , n]) => sum + n, 0)
  return h`<header>
    <p class="muted"><b>expect-agent</b> · ${count(total, 'assertion')} in ${count(files, 'file')}</p>
    <h1>${headline(entries)}</h1>
    <p class="muted">${summaryLine(runs)}</p>
    <button type="button" id="theme">Switch theme</button>
  </header>
  <nav aria-label="Filter">
    <input id="filter" type="search" placeholder="Filter by any text ( / )" aria-label="Filter by text" autocomplete="off">
    <div role="group" aria-label="Outcome">
      <button type="button" value="" aria-pressed="true">All <span>${total}</span></button>
      ${all.map(([outcome, name, n]) => h`<button type="button" value="${outcome}" class="${outcome}" aria-pressed="false">${name} <span>${n}</span></button>`)}
    </div>
    <span id="matches" class="muted" role="status"></span>
  </nav>`
}

function outcomes(entries: Entries): [outcome: Outcome, name: string, n: number][] {
  return (Object.keys(OUTCOME_NAMES) as Outcome[]).map((key) => [key, OUTCOME_NAMES[key], entries[key].length])
}
