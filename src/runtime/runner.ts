import type { MaybePromise } from '../core/maybe-promise.js'

/** What differs between vitest and jest. `Test` is the runner's own object for a test. */
export interface Runner<Test extends object = object> {
  /** Absolute path of the test file. */
  readonly path: string
  /** The project's root, where relative paths start. */
  readonly root: string
  /** The name of the project that runs this file, if it has one. */
  project?(): string | undefined
  /** None when the user runs without the plugin or the reporter. */
  readonly reporter: ReporterLink | undefined
  /** The running test, unless it is concurrent: those are given their scope by `runInScope`. */
  currentTest(): Test | undefined
  nameOf(test: Test | undefined): string
  /** The tests that the file defined in this run, skipped ones too. */
  tests(): Test[]
  /** Called when a test first needs a scope, which the runner must `end` with the test. */
  opened(test: Test, end: () => MaybePromise<void>): void
  /** Which of the runner's own repeats of the test is running, from 0. */
  repeatOf?(test: Test): number
  hasFailed(test: Test): boolean
  /** Whether the test skipped itself while it ran. */
  wasSkipped?(test: Test): boolean
  /** Whether the test is a `test.fails` or a `test.failing`, which passes by failing. */
  wantsFailure(test: Test): boolean
  /** Makes such a test, or one that skipped itself, an ordinary one, so that an error fails it. */
  refuseFailure(test: Test): void
  /** Fails the whole run, for something that happened once this file had ended. */
  failRun(error: Error): void
  /** How often the runner itself chains on the promise of a matcher that was called this way. */
  links(state: { soft?: boolean; promise?: string }): number
  snapshot(test: Test | undefined, hint?: string): SnapshotEntry
  annotate?(test: Test, held: boolean, message: () => string): void
  /** Runs `hook` before each later test. A hook costs every test time, so none is added until one is needed. */
  beforeEachTest(hook: () => void): void
  /** Whether the user picked only some of the file's tests. */
  filtered(): boolean
  /** Makes room for live calls in tests that are yet to be defined, if the user set no timeout. */
  raiseTimeout(): void
  /** Whether the runner gave up on this test for taking too long. */
  timedOut(test: Test): boolean
  /** Tells a reporter on a terminal that a live call was queued, or is done. */
  progress(event: 'queued' | 'done'): void
}

/** One entry of the runner's snapshot file. Claim it before any await, so that keys follow the order of the calls. */
export interface SnapshotEntry {
  /** The entry's text, if it has one. */
  readonly stored: string | undefined
  /** What the runner may write: `new` entries, `all` under `-u`, or `none` in CI. */
  readonly mode: 'new' | 'all' | 'none'
  /** Counts the stored entry as matched. */
  keep(): void
  /** Writes the text if the mode allows, and otherwise counts the entry as unmatched. */
  replace(text: string): void
}

/** Sets the snapshots of what a script was asked apart from the test's own. */
export const SCRIPT_HINT = 'scripted judge'

/** What a reporter tells the workers. */
export interface ReporterLink {
  /** The root of the whole run, which may hold several projects. */
  root: string
  /** The folder through which workers answer, if the reporter listens. */
  folder?: string
  /** The reporter wants every assertion, for a report of its own. */
  wantsAll?: boolean
}
