import type { Tally } from '../report/types.js'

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
