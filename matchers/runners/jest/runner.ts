import { mainGlobal } from '../../../src/core/node.js'
import type { ReporterLink, Runner } from '../../../src/runtime/runner.js'
import { CHANNEL_VARIABLE, FAILURES_FILE, markProgress, send } from '../channel.js'
import { DEFAULT_TIMEOUT, liveTimeout } from '../timeout.js'
import { addHook, type CircusState, type CircusTest, fullName, testsOf } from './circus.js'
import { projectName } from './projects.js'
import { claimJestSnapshot, type JestSnapshots } from './snapshots.js'
import { timedOut } from './timeouts.js'

export function jestRunner(circus: CircusState, snapshots: JestSnapshots, path: string): Runner<CircusTest> {
  const reporter = JSON.parse(process.env[CHANNEL_VARIABLE] ?? 'null') as ReporterLink | null
  // A jest that a test starts is a run of its own.
  delete process.env[CHANNEL_VARIABLE]
  let timeoutIsOurs = DEFAULT_TIMEOUT

  return {
    path,
    root: snapshots._rootDir,
    reporter: reporter ?? undefined,
    project: projectName,
    currentTest() {
      const test = circus.currentlyRunningTest
      // Jest 29 leaves a skipped test in place.
      return test && !test.concurrent && test.status !== 'skip' && test.status !== 'todo' ? test : undefined
    },
    nameOf: (test) => (test ? fullName(test) : '(outside a test)'),
    opened() {},
    hasFailed: (test) => test.errors.length > 0,
    wantsFailure: (test) => test.failing,
    refuseFailure: (test) => void (test.failing = false),
    failRun(error) {
      const { process } = mainGlobal()
      process.stderr.write(`${error.stack}\n`)
      // A worker's exit code goes unseen, so the reporter is told as well.
      process.exitCode = 1
      send(reporter?.folder, FAILURES_FILE, `${error.message}\n`)
    },
    links: () => 2,
    snapshot(test, hint) {
      return claimJestSnapshot(snapshots, test, `${this.nameOf(test)}${hint ? `: ${hint}` : ''}`)
    },
    beforeEachTest: (hook) => addHook(circus, 'beforeEach', hook),
    tests: () => testsOf(circus.rootDescribeBlock),
    filtered: () => circus.hasFocusedTests || circus.testNamePattern !== null,
    timedOut,
    progress: (event) => markProgress(reporter?.folder, event),
    raiseTimeout() {
      // `jest.setTimeout()` takes effect when the run starts, over whatever is set here before.
      const userSet = circus.testTimeout !== timeoutIsOurs || Symbol.for('TEST_TIMEOUT_SYMBOL') in globalThis
      if (!userSet) circus.testTimeout = timeoutIsOurs = liveTimeout(path) ?? timeoutIsOurs
    },
  }
}
