import { messageOf, NotRunError } from '../../../src/core/errors.js'
import { isThenable } from '../../../src/core/text.js'
import type { TestFile } from '../../../src/runtime/test-file.js'
import {
  addHook,
  aroundTest,
  type CircusState,
  type CircusTest,
  hasEachHook,
  isGenerator,
  onFirstError,
  testsOf,
} from './circus.js'
import { timeFailingTest } from './timeouts.js'

/**
 * Ends each test's scope with the test. An `afterEach` hook would do, but jest runs none for a concurrent test, and a
 * hook costs more than a replayed verdict. So a test ends its own scope, unless hooks or a callback may outlast it,
 * or a `beforeEach` may fail and keep it from running.
 */
export function endScopesWithTests(testFile: TestFile<CircusTest>, circus: CircusState): void {
  const tests = testsOf(circus.rootDescribeBlock)
  const plain = (test: CircusTest): boolean => test.fn.length === 0 && !isGenerator(test)
  const byHook = hasEachHook(circus.rootDescribeBlock) || !tests.every((test) => test.concurrent || plain(test))
  if (byHook) addHook(circus, 'afterEach', () => testFile.endTest(testFile.runner.currentTest()))

  for (const test of tests) {
    if (test.failing) timeFailingTest(test, circus)
    if (test.concurrent) aroundTest(test, (run) => testFile.runConcurrently(test, run))
    // A concurrent test that takes `done` returns nothing to wait for, so its scope ends with the file.
    if (!plain(test) || (byHook && !test.concurrent)) continue
    aroundTest(test, (run) => {
      // A test that timed out runs on, and its model calls must not pass for those of the next test.
      if (!test.concurrent) onFirstError(test, () => void endIfTimedOut(testFile, test))
      return thenEnd(test, run, () => (testFile.runner.timedOut(test) ? undefined : testFile.endTest(test)))
    })
  }
}

export async function endTimedOutTests(testFile: TestFile<CircusTest>, circus: CircusState): Promise<void> {
  for (const test of testsOf(circus.rootDescribeBlock)) await endIfTimedOut(testFile, test)
}

/** Jest stops listening to a test that timed out, but reads its list of errors only when the file is done. */
async function endIfTimedOut(testFile: TestFile<CircusTest>, test: CircusTest): Promise<void> {
  try {
    if (testFile.runner.timedOut(test)) await testFile.endTest(test)
  } catch (error) {
    test.errors.push(error)
  }
}

/** An error from ending the scope is shown beside the test's own, unless that already gives the cause. */
function thenEnd(test: CircusTest, run: () => unknown, end: () => void | Promise<void>): unknown {
  const failed = async (error: unknown): Promise<never> => {
    await Promise.resolve()
      .then(end)
      .catch((other: unknown) => {
        if (!(error instanceof NotRunError) && !messageOf(error).includes(messageOf(other))) test.errors.push(other)
      })
    throw error
  }
  let result: unknown
  try {
    result = run()
  } catch (error) {
    return failed(error)
  }
  return isThenable(result) ? result.then(end, failed) : (end() ?? result)
}
