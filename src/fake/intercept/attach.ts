import { nextTurn } from '../../core/node.js'
import { owningScope } from '../../runtime/scope.js'
import { currentFile } from '../../runtime/test-file.js'
import { awaited } from '../observer.js'
import type { Strays } from '../strays.js'
import { installResponder } from './index.js'
import type { Responder } from './installed.js'

// An agent that nobody stops must not hold its test open.
const MAX_LATE_ROUNDS = 100

/** Puts a fake or recording in force until its scope ends, and returns the function that ends it early. */
export function attach(load: () => Promise<Responder>, strays: Strays): () => void {
  let loading: Promise<Responder> | undefined
  let calls = 0
  let attached = true
  const respond: Responder = async (...args) => {
    calls++
    // Jest refuses to load code in the ticks between a test and its hooks, where an unawaited call may land.
    return (await (loading ??= nextTurn().then(load)))(...args)
  }
  const { coverTransports, lateResponder, markWork, ownerlessResponder } =
    require('./transports.js') as typeof import('./transports.js')
  const file = currentFile()
  const guard = { cover: coverTransports, lateResponder: file && lateResponder, ownerlessResponder }
  const uninstall = installResponder({ respond: (...args) => awaited(respond(...args)), strays }, guard)
  const work = file && markWork(strays, file)
  const detach = (): void => {
    attached = false
    work?.close()
    uninstall()
  }
  // SDKs reach `fetch` some ticks after they are called, so a call that the test did not await would go unanswered.
  const awaitLateCalls = async (): Promise<void> => {
    for (let round = 0, seen = -1; seen !== calls && round < MAX_LATE_ROUNDS; round++) {
      seen = calls
      await loading
      await nextTurn()
    }
  }
  const end = (): void => {
    detach()
    work?.refuse()
  }
  const scope = owningScope()
  // After a timeout, jest starts the next test without waiting.
  scope.onEnd(() => (attached && !file?.timedOut(scope) ? awaitLateCalls().finally(end) : end()))
  return detach
}
