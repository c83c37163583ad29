import type * as Jest from '@jest/globals'
import { builtin } from '../../../src/core/node.js'
import { shared } from '../../../src/core/shared.js'
import { installInterceptor } from '../../../src/fake/intercept/index.js'
import { TestFile } from '../../../src/runtime/test-file.js'
import { matchers } from '../../index.js'
import { serializer } from '../../kit/serializer.js'
import { send } from '../channel.js'
import { requireInternals } from '../internals.js'
import { circusState, runLast, testsOf } from './circus.js'
import { guardPromiseChains } from './resolves.js'
import { jestRunner } from './runner.js'
import { endScopesWithTests, endTimedOutTests } from './scopes.js'
import { type JestSnapshots, keepScriptSnapshots } from './snapshots.js'

const NO_TIMEOUT = 2 ** 31 - 1

export function setUpJest({ afterAll, beforeAll, expect }: typeof Jest): void {
  const setup = shared('jest', () => ({ done: false }))
  if (setup.done) return
  setup.done = true

  const circus = circusState()
  const { snapshotState, testPath } = expect.getState() as unknown as { snapshotState: JestSnapshots; testPath: string }
  requireInternals('jest', circus, [
    'rootDescribeBlock.hooks',
    'currentlyRunningTest',
    'testTimeout',
    'unhandledErrors',
  ])
  requireInternals('jest', snapshotState, [
    '_rootDir',
    '_updateSnapshot',
    '_snapshotData',
    '_counters',
    '_uncheckedKeys',
    'match',
  ])
  const runner = jestRunner(circus, snapshotState, testPath)
  const testFile = new TestFile(runner)
  runner.raiseTimeout()
  keepScriptSnapshots(snapshotState)
  installInterceptor()
  expect.extend(matchers as never)
  expect.addSnapshotSerializer(serializer as never)
  guardPromiseChains(expect)

  const endFile = async (): Promise<void> => {
    const unfinished = testsOf(circus.rootDescribeBlock).filter(
      ({ status, errors }) => status !== 'todo' && (status !== 'done' || errors.length > 0),
    )
    try {
      await endTimedOutTests(testFile, circus)
      await testFile.end({
        whole: unfinished.length + circus.unhandledErrors.length === 0,
        update: snapshotState._updateSnapshot === 'all',
      })
    } finally {
      if (runner.reporter)
        send(runner.reporter.folder, `${builtin('node:crypto').randomUUID()}.json`, JSON.stringify(testFile.run))
    }
  }
  afterAll(endFile, NO_TIMEOUT)
  beforeAll(() => {
    // Jest runs after-hooks in the order of their definition, and the user's own must still see their fakes.
    runLast(circus, endFile)
    endScopesWithTests(testFile, circus)
    if (testsOf(circus.rootDescribeBlock).some((test) => test.concurrent)) loadLazyParts()
  })
}

/** Jest 30 refuses to load a file between tests, and takes the end of any concurrent test for that. */
function loadLazyParts(): void {
  for (const name of builtin('node:fs').readdirSync(import.meta.dirname))
    if (name.startsWith('lazy-')) require(`./${name}`)
}
