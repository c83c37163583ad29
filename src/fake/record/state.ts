// What recordings keep between requests: for a test file, and for each trial of each test.
import { realTimers } from '../../core/node.js'
import { once } from '../../core/once.js'
import type { PinCache } from '../../pins/cache.js'
import { type Scope, scopeKey } from '../../runtime/scope.js'
import type { Settings } from '../../runtime/settings.js'
import { TEST, type TestFile } from '../../runtime/test-file.js'
import { TRIAL } from '../../runtime/trial.js'
import { givenAwayIn } from '../../runtime/given-away.js'
import type { Line } from './line.js'
import { type NearRequests, nearRequests } from './miss.js'
import { Parts } from './parts.js'
import { Refresh } from './refresh.js'
import { type FileMemory, Remembered } from './remembered.js'
import { Served } from './served.js'

/** Shared by every recording in a test file. */
export interface FileState {
  /** The last request for each pin. Another test's waits for it, and shares its answer. */
  waiting: Map<string, Promise<unknown>>
  parts: Parts
  refresh(): Refresh
  nearRequests: NearRequests
  memory: FileMemory
  /** The conversations that were opened, which are counted across rows, retries and tests of one name. */
  opened: Served
}

/** Kept for each trial of each test, so that it replays the same alone as among others. */
export interface Progress {
  turns: number
  served: Served
  /** By the key of their request. */
  lines: Map<string, Line>
  /** Ignored and secret values that answers repeated, with their markers. */
  repeated: Map<string, string>
  /** The secrets that requests gave away by their names. */
  givenAway: Set<string>
  remembered: Remembered
  /** The secrets that only answers held. */
  withheld: Set<string>
}

const STATE = scopeKey<FileState>('recorder')
const PROGRESS = scopeKey<Progress>('recording progress')

/** The scope of the trial, or else of the test, or else of the file. */
export function countingScope(scope: Scope, file: TestFile): Scope {
  const counts = scope === file.scope || scope.get(TRIAL) !== undefined || scope.get(TEST) !== undefined
  return counts || !scope.parent ? scope : countingScope(scope.parent, file)
}

async function settledWithin(ms: number, jobs: Iterable<Promise<unknown>>): Promise<void> {
  const late = Promise.withResolvers<void>()
  const timer = realTimers.setTimeout(late.resolve, ms)
  await Promise.race([Promise.allSettled(jobs), late.promise])
  realTimers.clearTimeout(timer)
}

export function fileStateOf(file: TestFile, pins: PinCache, settings: Settings): FileState {
  return file.scope.own(STATE, () => {
    const parts = new Parts(pins)
    const refresh = once(() => new Refresh(file, pins, parts))
    const waiting = new Map<string, Promise<unknown>>()
    // Calls in flight are paid for, so their answers are waited for and pinned.
    file.scope.onEnd(() => settledWithin(settings.timeout, waiting.values()))
    const memory = { turns: new Map(), sent: new Map() }
    return { waiting, parts, refresh, nearRequests: nearRequests(pins, parts), memory, opened: new Served() }
  })
}

export function progressOf(scope: Scope, state: FileState): Progress {
  return scope.own(PROGRESS, () => ({
    turns: 0,
    served: new Served(),
    lines: new Map(),
    repeated: new Map(),
    givenAway: givenAwayIn(scope),
    remembered: new Remembered(state.memory),
    withheld: new Set(),
  }))
}
