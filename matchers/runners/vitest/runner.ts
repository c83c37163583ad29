import type { RunnerTask, RunnerTestCase, RunnerTestFile } from 'vitest'
import type * as Vitest from 'vitest'
import { messageOf } from '../../../src/core/errors.js'
import { readText } from '../../../src/core/files.js'
import { once } from '../../../src/core/once.js'
import type { Runner } from '../../../src/runtime/runner.js'
import type { TestFile } from '../../../src/runtime/test-file.js'
import { markProgress } from '../channel.js'
import { DEFAULT_TIMEOUT, liveTimeout } from '../timeout.js'
import type { Provided } from './meta.js'
import { claimVitestSnapshot, type VitestSnapshots } from './snapshots.js'

/** Each annotation is a round trip to the main process, so a file of thousands of passes annotates only its first. */
const MAX_HELD_ANNOTATIONS = 25

interface WorkerState {
  config: { root: string; testTimeout: number; testNamePattern?: RegExp; tagsFilter?: string[] }
  ctx: { files: Record<string, unknown>[] }
}

interface VitestRunner extends Runner<RunnerTestCase> {
  /** Call once the file is collected. */
  start(testFile: TestFile<RunnerTestCase>): void
}

export function tasksOf(task: RunnerTask): RunnerTask[] {
  return task.type === 'suite' ? task.tasks.flatMap((child) => [child, ...tasksOf(child)]) : []
}

export function vitestRunner(
  { expect, TestRunner, vi }: typeof Vitest,
  file: RunnerTestFile,
  provided: Provided | undefined,
): VitestRunner {
  const { config, ctx } = (globalThis as unknown as { __vitest_worker__: WorkerState }).__vitest_worker__
  let timeoutIsOurs = !provided?.timeoutSet && config.testTimeout === DEFAULT_TIMEOUT ? DEFAULT_TIMEOUT : undefined
  let annotated = 0
  let concurrent = false
  const early: (() => void)[] = []

  return {
    path: file.filepath,
    root: config.root,
    project: () => file.projectName || undefined,
    reporter: provided?.reporter,
    currentTest: () => (concurrent ? undefined : TestRunner.getCurrentTest<RunnerTestCase | undefined>()),
    nameOf: (test) => test?.fullTestName ?? '(outside a test)',
    // What `onTestFinished` does, less a stack trace and a timer for each test.
    opened: (test, end) => void ((test as { onFinished?: unknown[] }).onFinished ??= []).unshift(end),
    repeatOf: (test) => test.result?.repeatCount ?? 0,
    hasFailed: (test) => test.result?.state === 'fail',
    wasSkipped: (test) => test.result?.state === 'skip',
    wantsFailure: (test) => Boolean(test.fails),
    refuseFailure(test) {
      test.fails = false
      // Set by `context.skip()`, after which vitest drops the test's errors.
      Reflect.deleteProperty(test.result!, 'pending')
    },
    // Vitest fails a run that has an unhandled error.
    failRun: (error) => void Promise.reject(error),
    links: ({ soft, promise }) => (soft && !promise ? 2 : 1),
    snapshot(test, hint) {
      const { snapshotState } = expect.getState() as unknown as { snapshotState: VitestSnapshots }
      return claimVitestSnapshot(snapshotState, (test ?? file).id, `${this.nameOf(test)}${hint ? ` > ${hint}` : ''}`)
    },
    annotate(test, held, message) {
      if (test.result?.state === 'run' && (!held || annotated++ < MAX_HELD_ANNOTATIONS))
        void test.context.annotate(message(), 'verdict')
    },
    // A file has its hooks only once it is collected.
    beforeEachTest: (hook) => void (TestRunner.getSuiteHooks(file)?.beforeEach ?? early).unshift(hook),
    start(testFile) {
      const hooks = TestRunner.getSuiteHooks(file)
      hooks.beforeEach.unshift(...early)
      // Async context slows every promise, so only files with concurrent tests get it.
      concurrent = tasksOf(file).some((task) => task.concurrent)
      if (concurrent) hooks.aroundEach.unshift((run, { task }) => testFile.runConcurrently(task, run))
    },
    tests: () => tasksOf(file).filter((task) => task.type === 'test'),
    // A test that is skipped for good is no filter. Vitest does not say which kind a skip is, so look for a cause.
    filtered: once(() => {
      if (!tasksOf(file).some((task) => task.mode === 'skip')) return false
      const {
        filepath: _,
        environment: _environment,
        fileTags: _tags,
        ...picks
      } = ctx.files.find(({ filepath }) => filepath === file.filepath) ?? {}
      const filters = [config.testNamePattern, config.tagsFilter, ...Object.values(picks)]
      return (
        filters.some((filter) => (Array.isArray(filter) ? filter.length > 0 : filter)) ||
        /\.only\b|\bonly: *true/.test(readText(file.filepath))
      )
    }),
    timedOut: (test) => test.context.signal.aborted && /timed out/.test(messageOf(test.context.signal.reason)),
    progress: (event) => markProgress(provided?.reporter.folder, event),
    raiseTimeout() {
      const testTimeout = config.testTimeout === timeoutIsOurs && liveTimeout(file.filepath)
      if (testTimeout) vi.setConfig({ testTimeout: (timeoutIsOurs = testTimeout) })
    },
  }
}
