// After `.resolves` or `.rejects`, jest calls a matcher only once the promise has settled, and itself waits for the
// result. So the matcher's own guard cannot tell that the test did not.
import type * as Jest from '@jest/globals'
import { currentScope } from '../../../src/runtime/scope.js'
import { matchers } from '../../index.js'
import { captureSite, Guarded, notAwaited } from '../../kit/await-guard.js'
import { requireInternals } from '../internals.js'

type Chain = Record<string, (...args: unknown[]) => Promise<void>>

const HOOK = 'expect-agent await guard'

/**
 * The `expect` of @jest/globals cannot be replaced. But each `expect()` assigns every matcher to the plain object
 * that it returns. So an inherited setter for one more matcher is handed that object.
 */
export function guardPromiseChains(expect: typeof Jest.expect): void {
  expect.extend({ [HOOK]: () => ({ pass: true, message: () => '' }) })
  let hooked: true | undefined
  // oxlint-disable-next-line no-extend-native -- it is hidden, and ends with the test file's sandbox
  Object.defineProperty(Object.prototype, HOOK, {
    configurable: true,
    set(this: Record<string, Chain>) {
      if (!Object.hasOwn(this, 'resolves')) return
      hooked = true
      for (const way of ['resolves', 'rejects']) this[way] = guarded(this[way]!, way)
    },
  })
  expect(0)
  requireInternals('jest', { hook: { resolves: hooked } }, ['hook.resolves'])
}

function guarded(chain: Chain, path: string): Chain {
  return new Proxy(chain, {
    get(_, name: string) {
      if (name === 'not') return guarded(chain.not as unknown as Chain, `${path}.not`)
      if (!Object.hasOwn(matchers, name)) return chain[name]
      return function call(...args: unknown[]) {
        const result = chain[name]!(...args)
        // The guard reports a forgotten await. Left unhandled, a failure would also crash jest.
        result.catch(() => {})
        const message = (): string => notAwaited(`expect(promise).${path}.${name}()`)
        return new Guarded(result, currentScope(), { links: 0, site: captureSite(call), message })
      }
    },
  })
}
