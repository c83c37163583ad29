import type { Tally } from '../report/types.js'
import { currentFile } from './project.js'

export function emptyTally(): Tally {
  return {
    replayed: 0,
    live: 0,
    scripted: 0,
    notRun: 0,
    calls: 0,
    tokens: 0,
    appReplayed: 0,
    appRecorded: 0,
    unusedPins: 0,
    removedPins: 0,
  }
}

/** Adds to a count in the run's closing line. */
export function tally(name: keyof Tally, amount = 1): void {
  const file = currentFile()
  if (file) file.tally[name] += amount
}
