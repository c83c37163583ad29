import type * as Vitest from 'vitest'
import { installInterceptor } from '../../../src/fake/intercept/index.js'
import { OPTIONS } from '../../../src/runtime/settings.js'
import { TestFile } from '../../../src/runtime/test-file.js'
import { matchers } from '../../index.js'
import { serializer } from '../../kit/serializer.js'
import { requireInternals } from '../internals.js'
import { coverFixtures } from './fixtures.js'
import { type FileMeta, type Provided, VITEST_KEY } from './meta.js'
import { tasksOf, vitestRunner } from './runner.js'
import { updateMode, type VitestSnapshots } from './snapshots.js'

/** Takes vitest as an argument, so that this code stays out of vitest's own module graph. */
export function setUpVitest(vitest: typeof Vitest): void {
  requireInternals(
    'vitest',
    vitest,
    ['getCurrentSuite', 'getCurrentTest', 'getSuiteHooks'].map((name) => `TestRunner.${name}`),
  )
  requireInternals('vitest', globalThis, ['__vitest_worker__.config.root', '__vitest_worker__.ctx.files'])
  const { afterAll, beforeAll, expect, inject, TestRunner } = vitest
  const file = TestRunner.getCurrentSuite().file
  const meta = file.meta as { [VITEST_KEY]?: FileMeta }
  // Listed by the user as well as by the plugin.
  if (meta[VITEST_KEY]) return

  const provided = inject(VITEST_KEY as never) as Provided | undefined
  const runner = vitestRunner(vitest, file, provided)
  const testFile = new TestFile(runner)
  // Filled as the file runs, so that it arrives even when the file fails to load.
  meta[VITEST_KEY] = { run: testFile.run, reads: testFile.reads }
  if (provided) testFile.scope.own(OPTIONS, () => [provided.options])
  runner.raiseTimeout()
  installInterceptor()
  coverFixtures(vitest.test)
  expect.extend(matchers)
  expect.addSnapshotSerializer(serializer)

  const snapshots = (): VitestSnapshots => expect.getState().snapshotState as unknown as VitestSnapshots
  beforeAll(() => {
    requireInternals('vitest', TestRunner.getSuiteHooks(file), ['beforeEach', 'aroundEach'])
    runner.start(testFile)
  })
  afterAll(() => {
    const whole = tasksOf(file).every((task) => task.mode === 'todo' || task.result?.state === 'pass')
    return testFile.end({ whole, update: snapshots() !== undefined && updateMode(snapshots()) === 'all' })
  }, Infinity)
}
