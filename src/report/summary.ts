import { count } from '../core/text.js'
import type { FileRun, Tally } from './types.js'

/** The one closing line of a run, or `undefined` when there is nothing to say. */
export function summaryLine(runs: readonly FileRun[]): string | undefined {
  const sum = (key: keyof Tally): number => runs.reduce((total, run) => total + run.tally[key], 0)
  const some = (key: keyof Tally, noun: string, after = ''): string => (sum(key) ? count(sum(key), noun) + after : '')
  const extras = [
    [some('calls', 'call'), some('tokens', 'token')],
    [some('appReplayed', 'app call', ' replayed'), some('appRecorded', 'app call', ' recorded')],
    [
      some('unusedPins', 'unused pin', ` (-u removes ${sum('unusedPins') === 1 ? 'it' : 'them'})`),
      some('removedPins', 'pin', ' removed'),
    ],
  ]
    .map((group) => group.filter(Boolean).join(', '))
    .filter(Boolean)
  const [replayed, live, scripted, notRun] = [sum('replayed'), sum('live'), sum('scripted'), sum('notRun')]
  if (replayed + live + scripted + notRun + extras.length === 0) return undefined
  return [`${replayed} replayed, ${live} judged live, ${scripted} scripted, ${notRun} not run`, ...extras].join('; ')
}
