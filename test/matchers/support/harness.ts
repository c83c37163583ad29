// A test runner in miniature. It is the one file of the matchers' tests that knows the package's internals.
import '../../fake/support/loopback-only.cjs'
import { mkdirSync, mkdtempSync } from 'node:fs'
import { relative, resolve } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { matchers } from '../../../matchers/index.js'
import { installInterceptor } from '../../../src/fake/intercept/index.js'
import { OPTIONS } from '../../../src/runtime/settings.js'
import { TestFile } from '../../../src/runtime/test-file.js'
import { folderAt } from '../../e2e/support/folder.js'

export {
  AiFake,
  captureRun,
  claimNotRun,
  claudeCodePolicy,
  configure,
  createProbe,
  fakeJudge,
  getAutonomyMetrics,
  loadSkills,
  NotRunError,
} from '../../../src/index.js'

/** Under test/, so that a project finds the SDKs that are installed there. */
const SCRATCH = resolve(import.meta.dirname, '../../.tmp')

/** All that a run sees of the real environment. */
const INHERITED = ['PATH', 'TMPDIR', 'TEMP', 'SystemRoot']

installInterceptor()
expect.extend(matchers)

/**
 * A scratch project that lasts for the calling test. `files` maps paths to text, or to data for JSON, and `options` are
 * the plugin's. Pins are real files. Snapshots are kept in `snapshots`, under keys such as `t 1`.
 */
export function createProject(files = {}, options = {}) {
  mkdirSync(SCRATCH, { recursive: true })
  const project = {
    ...folderAt(mkdtempSync(resolve(SCRATCH, 'project-'))),
    snapshots: new Map(),
    /**
     * Runs `tests` as the file a.test.js. They are functions by name, or one function, which is named `t`.
     *
     * `how` may have `env`, `options` in place of the project's, `update` for -u, `only` (a pattern of test names),
     * `concurrent`, `retry`, `project` (its name), and `setup`, a function that runs at the top of the file.
     */
    run: (tests, how = {}) =>
      withEnvironment({ HOME: project.dir, ...how.env }, () =>
        runFile(project, typeof tests === 'function' ? { t: tests } : tests, { options, ...how }),
      ),
    /** Runs, and expects some tests to run and none to fail. */
    async pass(tests, how) {
      const result = await project.run(tests, how)
      const outcomes = Object.values(result.tests)
      for (const { status, error } of outcomes) if (status === 'failed') throw error
      expect(outcomes).not.toEqual([])
      return result
    },
    /** Runs one test, expects it to fail, and returns its message. */
    async fail(test, how) {
      const { t } = (await project.run(test, how)).tests
      expect(t.status).toBe('failed')
      return t.message
    },
  }
  onTestFinished(() => project.remove('.'))
  for (const [name, content] of Object.entries(files)) project.write(name, content)
  return project
}

async function runFile(
  project,
  tests,
  { options, env = {}, update = false, only, concurrent = false, retry = 0, setup, project: name },
) {
  const all = Object.entries(tests).map(([name, body]) => ({ name, body }))
  const picked = all.filter(({ name }) => !only || only.test(name))
  const [beforeEach, annotations, outcomes] = [[], [], {}]
  let current
  const testFile = new TestFile({
    path: project.path('a.test.js'),
    root: project.dir,
    project: () => name,
    reporter: { root: project.dir },
    currentTest: () => current,
    nameOf: (test) => test?.name ?? '(outside a test)',
    opened() {},
    hasFailed: (test) => test.errors.length > 0,
    wantsFailure: () => false,
    refuseFailure() {},
    links: () => 1,
    snapshot: snapshotClaimer(project.snapshots, update ? 'all' : env.CI ? 'none' : 'new'),
    annotate: (_test, _held, message) => annotations.push(message()),
    beforeEachTest: (hook) => beforeEach.unshift(hook),
    tests: () => all,
    filtered: () => Boolean(only),
    raiseTimeout() {},
    timedOut: () => false,
    progress() {},
  })
  testFile.scope.own(OPTIONS, () => [options])

  const runTest = async (test, retries = retry) => {
    const errors = (test.errors = [])
    for (const step of [...beforeEach, test.body, () => testFile.endTest(test)]) {
      try {
        await step()
      } catch (error) {
        errors.push(error)
      }
    }
    const [error] = errors
    if (error && retries > 0) return runTest(test, retries - 1)
    outcomes[test.name] = error ? { status: 'failed', message: error.message, error, errors } : { status: 'passed' }
  }
  const runInOwnScope = (test) => testFile.runConcurrently(test, () => runTest(test))

  try {
    await setup?.()
    if (concurrent) await Promise.all(picked.map(runInOwnScope))
    else for (current of picked) await runTest(current)
  } finally {
    current = undefined
    await testFile.end({
      whole: all.every(({ name }) => outcomes[name]?.status === 'passed'),
      update,
    })
  }
  return {
    /** `{ status, message, error, errors }` for each test that ran, by name. `error` is the first of `errors`. */
    tests: outcomes,
    /** The name and message of each test that failed. */
    failed: picked.flatMap(({ name }) => (outcomes[name].error ? `${name}: ${outcomes[name].message}` : [])),
    tally: testFile.run.tally,
    warnings: testFile.run.warnings,
    /** What the reporter gets: every assertion with the `report` option, and otherwise those that did not hold. */
    entries: testFile.run.assertions,
    annotations,
    /** The paths whose change would rerun the file in watch mode. */
    reads: Array.from(testFile.reads, (path) => relative(project.dir, path).replaceAll('\\', '/') || '.'),
  }
}

/** Numbers each test's snapshots, and writes them when the real runners would. */
function snapshotClaimer(snapshots, mode) {
  const counts = new Map()
  return (test, hint) => {
    const name = [test?.name, hint].filter(Boolean).join(' > ')
    const key = `${name} ${counts.set(name, (counts.get(name) ?? 0) + 1).get(name)}`
    const stored = snapshots.get(key)
    const writable = mode === 'all' || (mode === 'new' && stored === undefined)
    return { stored, mode, keep() {}, replace: (text) => writable && snapshots.set(key, text) }
  }
}

async function withEnvironment(env, job) {
  const real = { ...process.env }
  const become = (variables) => {
    for (const name of Object.keys(process.env)) delete process.env[name]
    for (const [name, value] of Object.entries(variables)) if (value !== undefined) process.env[name] = value
  }
  become({ ...Object.fromEntries(INHERITED.map((name) => [name, real[name]])), ...env })
  try {
    return await job()
  } finally {
    become(real)
  }
}
