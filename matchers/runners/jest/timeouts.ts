import { now } from '../../../src/core/node.js'
import { isThenable } from '../../../src/core/text.js'
import { messageOf } from '../../../src/core/errors.js'
import { aroundTest, type CircusState, type CircusTest } from './circus.js'

const overdue = new WeakMap<CircusTest, () => boolean>()

/** A timer may fire a little before the clock says that it is due. */
const SLACK_MS = 2

export function timedOut(test: CircusTest): boolean {
  const hasError = test.errors.flat().some((error) => messageOf(error).startsWith('Exceeded timeout of'))
  return hasError || Boolean(overdue.get(test)?.())
}

/** Under `test.failing`, jest takes a timeout for the failure that was wanted, and keeps no sign of it. */
export function timeFailingTest(test: CircusTest, circus: CircusState): void {
  aroundTest(test, (run) => {
    const due = now() + (test.timeout || circus.testTimeout) - SLACK_MS
    const result = run()
    let ended: number | undefined
    const end = (): void => void (ended = now())
    if (isThenable(result)) {
      overdue.set(test, () => (ended ?? now()) >= due)
      result.then(end, end)
    }
    return result
  })
}
