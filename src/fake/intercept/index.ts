import type { AsyncLocalStorage } from 'node:async_hooks'
import { builtin, mainGlobal, nextTurn } from '../../core/node.js'
import { shared } from '../../core/shared.js'
import { currentScope, owningScope, type Scope } from '../../runtime/scope.js'
import { currentFile, JUDGING } from '../../runtime/test-file.js'
import { mayBeForModel } from './addresses.js'
import { currentResponder, type Init, type Installed, respondersOf } from './installed.js'
import { headersOf, sendWithoutPlaceholder, urlOf, withRereadableHeaders } from './key-guard.js'
import { supplyPlaceholderKeys } from './placeholder-keys.js'

export { isPlaceholderKey } from './placeholder-keys.js'

/** What stops model calls that do not come through the global `fetch`, or come after their test. */
export interface Guard {
  cover(inForce: () => Installed | undefined): void
  /** With no runner, no test ends. */
  lateResponder: (() => Installed | undefined) | undefined
  ownerlessResponder(): Installed
}

interface State {
  /** Our wrappers, and the fetch under each. */
  wrapped: WeakMap<typeof fetch, typeof fetch>
  /** Set during `realFetch`, for wrappers of ours that lie under someone else's. */
  bypass?: AsyncLocalStorage<true>
  /** The scope of each responder that is in force. */
  installed: Scope[]
  /** Set by the first fake, so that a file with none loads nothing for it. */
  guard?: Guard
  undo: ((() => void) | undefined)[]
}

const state = (): State => shared('intercept', () => ({ wrapped: new WeakMap(), installed: [], undo: [] }))

/** For setup files, before the user's imports: SDK clients keep the `fetch` and the key that they were built with. */
export function installInterceptor(): void {
  if (typeof globalThis.fetch === 'function') wrapFetch()
  supplyPlaceholderKeys()
}

/** A fetch that no fake or recording sees. It goes to the global one, so a stub or msw still gets the request. */
export const realFetch: typeof fetch = (input, init) => {
  const own = state()
  const top = (init as Init | undefined)?.transport ?? globalThis.fetch ?? mainGlobal().fetch
  own.bypass ??= new (builtin('node:async_hooks').AsyncLocalStorage)()
  return own.bypass.run(true, sendWithoutPlaceholder, own.wrapped.get(top) ?? top, input, init)
}

/** Puts a responder in force in the current scope, and returns the function that removes it. */
export function installResponder(responder: Installed, guard: Guard): () => void {
  const own = state()
  const scope = owningScope()
  const responders = respondersOf(scope)
  responders.push(responder)
  const file = currentFile()
  if (file?.scope === scope && responders.length === 1) file.runner.beforeEachTest(coverFetch)
  own.installed.push(scope)
  own.guard = guard
  coverFetch()
  own.undo.push(supplyPlaceholderKeys())
  return () => {
    if (!responders.includes(responder)) return
    responders.splice(responders.indexOf(responder), 1)
    own.installed.splice(own.installed.indexOf(scope), 1)
    if (own.installed.length === 0) for (const undo of own.undo.splice(0).reverse()) undo?.()
  }
}

/** Puts a file's fake back in front of an msw server, stub or dispatcher that `beforeAll` started. */
export function coverFetch(): void {
  const own = state()
  if (own.installed.length === 0) return
  own.undo.push(wrapFetch())
  own.guard?.cover(inForce)
}

function inForce(): Installed | undefined {
  const { bypass, guard, installed } = state()
  if (!guard || bypass?.getStore()) return undefined
  const responder = currentResponder() ?? guard.lateResponder?.()
  if (responder) return responder
  const scope = currentScope().living
  const isInside = (inner: Scope): unknown => inner.search((around) => around === scope || undefined)
  return installed.some(isInside) ? guard.ownerlessResponder() : undefined
}

function wrapFetch(): (() => void) | undefined {
  const own = state()
  const original = globalThis.fetch as typeof fetch | undefined
  if (original && own.wrapped.has(original)) return undefined
  const under = original ?? mainGlobal().fetch
  // A proxy, so that a wrapped stub is still a mock to `expect(fetch)`.
  const wrapper = new Proxy(under, {
    apply(_, self, args: Parameters<typeof fetch>) {
      if (args[1]) args[1] = withRereadableHeaders(args[1])
      const pass: typeof fetch = (...sent) => sendWithoutPlaceholder(under.bind(self), ...sent)
      const agent = (): string | null => headersOf(args[0], args[1]).get('user-agent')
      const send = (): Promise<Response> => {
        const responder = inForce()
        return responder && mayBeForModel(urlOf(args[0]), args[1]?.body, agent)
          ? responder.respond(pass, ...args)
          : pass(...args)
      }
      // A queue may start the app's call just as a judge ends, in that judge's context. A turn later, the judge is gone.
      return own.installed.length > 0 && currentScope().get(JUDGING) ? nextTurn().then(send) : send()
    },
  })
  own.wrapped.set(wrapper, under)
  globalThis.fetch = wrapper
  return () => {
    if (globalThis.fetch !== wrapper) return
    if (original) globalThis.fetch = original
    else Reflect.deleteProperty(globalThis, 'fetch')
  }
}
