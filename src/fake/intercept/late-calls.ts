import { builtin } from '../../core/node.js'
import { sharedByProcess } from '../../core/shared.js'
import { concurrentTest, currentScope, type Scope } from '../../runtime/scope.js'
import type { TestFile } from '../../runtime/test-file.js'
import type { Strays } from '../strays.js'
import type { Installed } from './installed.js'
import { refuser } from './refusers.js'

/** Marks the timers, promises and sockets that were made under one fake or recording. */
interface Mark {
  /** Refuses their model calls, once the test is over. */
  refuser?: Installed
}

const MARK = Symbol.for('expect-agent mark')

type Resource = { [MARK]?: Mark }

interface Marks {
  open: Mark[]
  /** By concurrent test, and by its scope, which the trials inside it know it by. */
  concurrent: WeakMap<object, Mark>
}

/**
 * `AsyncLocalStorage` cannot do this: what a hook or an awaited helper enters never reaches the test's own code. The
 * next test is not marked, because the runner began to wait for this one before it made its fake.
 */
const marks = (): Marks =>
  sharedByProcess('marks', () => {
    const { createHook, executionAsyncResource } = builtin('node:async_hooks')
    const open: Mark[] = []
    const init = (_id: number, _type: string, _trigger: number, resource: Resource): void => {
      const mark = open.at(-1) ?? (executionAsyncResource() as Resource)[MARK]
      if (mark) resource[MARK] = mark
    }
    createHook({ init }).enable()
    return { open, concurrent: new WeakMap() }
  })

/** Marks all the work that starts until `close()`, and whatever that starts. After `refuse()`, its model calls are strays. */
export function markWork(strays: Strays, file: TestFile): { close(): void; refuse(): void } {
  const { open, concurrent } = marks()
  const mark: Mark = {}
  const test = concurrentTest()
  // Other tests start work at the same time, and this one's can be told apart already.
  if (test) concurrent.set(test, mark).set(currentScope(), mark)
  else open.push(mark)
  const site = new Error()
  return {
    close() {
      if (open.includes(mark)) open.splice(open.indexOf(mark), 1)
    },
    refuse: () => void (mark.refuser = lateRefuser(strays, file, site)),
  }
}

/** What answers the running code, if it was started under a fake or recording whose test is over. */
export function lateResponder(): Installed | undefined {
  const test = concurrentTest()
  const own = test && (marks().concurrent.get(test) ?? markAround(currentScope()))
  return (own ?? (builtin('node:async_hooks').executionAsyncResource() as Resource)[MARK])?.refuser
}

function markAround(scope: Scope | undefined): Mark | undefined {
  return scope && (marks().concurrent.get(scope) ?? markAround(scope.parent))
}

/** The stray fails the file, or else the run, since the test that is running by then is not to blame. */
function lateRefuser(strays: Strays, file: TestFile, site: Error): Installed {
  let failedRun = false
  return refuser(strays, (call) => {
    const { ended } = file.scope
    const message = describe(call, ended)
    // The call's own stack is all ours, and jest 29 prints no cause.
    const error = Object.assign(new Error(message), { stack: `Error: ${message}${site.stack!.replace(/^.*/, '')}` })
    if (!ended) strays.add(error, undefined, file.scope)
    else if (!failedRun) file.runner.failRun(error)
    failedRun ||= ended
    return error
  })
}

function describe(call: string, fileEnded: boolean): string {
  const [owner, remedy] = fileEnded
    ? ['test file', "Wait for the app's background work or stop it, in afterAll() at the latest."]
    : ['test', "Have that test wait for the app's background work or stop it, or make a fake at the top of the file."]
  return (
    `Late call: AiFake did not send ${call}. The app made it after the end of the ${owner} that had the fake or recording.\n` +
    `${remedy} The fake or recording was made here:`
  )
}
