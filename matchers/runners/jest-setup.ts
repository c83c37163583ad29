import type * as Jest from '@jest/globals'
import { builtin } from '../../src/core/host.js'
import { slot } from '../../src/core/slot.js'
import { installInterceptor } from '../../src/fake/intercept.js'
import { runInScope } from '../../src/runtime/scope.js'
import { matchers } from '../index.js'
import { serializer } from '../serializer.js'
import { Session } from '../session.js'
import { send } from '../channel.js'
import { circusState, type CircusTest, fullName, runLast, testsOf } from './jest-circus.js'
import { jestRunner } from './jest-runner.js'
import { type JestSnapshots, keepScriptSnapshots } from './jest-snapshots.js'

const NO_TIMEOUT = 2 ** 31 - 1

export function setUpJest({ afterAll, afterEach, beforeAll, expect }: typeof Jest): void {
  const setup = slot('jest', () => ({ done: false }))
  if (setup.done) return
  setup.done = true

  const circus = circusState()
  const { snapshotState, testPath } = expect.getState() as unknown as { snapshotState: JestSnapshots; testPath: string }
  const runner = jestRunner(circus, snapshotState, testPath)
  const session = new Session(runner)
  session.expectLiveCalls()
  installInterceptor()
  expect.extend(matchers as never)
  expect.addSnapshotSerializer(serializer as never)

  const endTest = (): Promise<void> | undefined => session.endTest(runner.currentTest())
  const endFile = async (): Promise<void> => {
    const unfinished = testsOf(circus.rootDescribeBlock).filter(
      ({ status, errors }) => status !== 'todo' && (status !== 'done' || errors.length > 0),
    )
    keepScriptSnapshots(snapshotState, unfinished.map(fullName))
    try {
      await session.end({
        whole: unfinished.length + circus.unhandledErrors.length === 0,
        update: snapshotState._updateSnapshot === 'all',
      })
    } finally {
      if (runner.reporter)
        send(runner.reporter.folder, `${builtin('node:crypto').randomUUID()}.json`, JSON.stringify(session.run))
    }
  }
  afterEach(endTest)
  afterAll(endFile, NO_TIMEOUT)
  beforeAll(() => {
    // Jest runs after-hooks in the order of their definition, and the user's own must still see their fakes.
    for (const hook of [endTest, endFile]) runLast(circus, hook)
    for (const test of testsOf(circus.rootDescribeBlock)) if (test.concurrent) giveOwnScope(session, test)
  })
}

/** Jest runs no `beforeEach` or `afterEach` for a concurrent test. */
function giveOwnScope(session: Session<CircusTest>, test: CircusTest): void {
  const { fn } = test
  const run = (self: unknown, args: unknown[]): unknown =>
    runInScope(
      () => session.scopeOf(test),
      () => fn.apply(self, args),
    )
  // One that takes `done` returns no promise to wait for, so its scope ends with the file.
  test.fn =
    fn.length > 0
      ? function (done) {
          return run(this, [done])
        }
      : async function () {
          try {
            await run(this, [])
          } catch (error) {
            await session.endTest(test)?.catch(() => {})
            throw error
          }
          await session.endTest(test)
        }
}
