// After `.resolves` or `.rejects`, jest calls a matcher only once the promise has settled, and itself waits for the
// result. So the matcher's own guard cannot tell that the test did not.
import type * as Jest from '@jest/globals'
import { currentScope } from '../../../src/runtime/scope.js'
import { matchers } from '../../index.js'
import { captureSite, Guarded, notAwaited } from '../../kit/await-guard.js'
import { requireInternals } from '../internals.js'

type Chain = Record<string, (...args: unknown[]) => Promise<void>>
type Expectation = Record<'resolves' | 'rejects', Chain & { not: Chain }>

const HOOK = 'expect-agent await guard'
const NAMES = Object.keys(matchers)

/**
 * The `expect` of @jest/globals cannot be replaced. But each `expect()` assigns every matcher, in order, to a new plain
 * object. So an inherited setter for one more matcher, added after ours, is handed that object with ours in place.
 */
export function guardPromiseChains(expect: typeof Jest.expect): void {
  expect.extend({ [HOOK]: () => ({ pass: true, message: () => '' }) })
  let hooked: true | undefined
  // oxlint-disable-next-line no-extend-native -- it is hidden, and ends with the test file's sandbox
  Object.defineProperty(Object.prototype, HOOK, {
    configurable: true,
    set(this: Expectation) {
      if (!Object.hasOwn(this, 'resolves')) return
      hooked = true
      for (const way of ['resolves', 'rejects'] as const) {
        guard(this[way], way)
        guard(this[way].not, `${way}.not`)
      }
    },
  })
  expect(0)
  requireInternals('jest', { hook: { resolves: hooked } }, ['hook.resolves'])
}

function guard(chain: Chain, path: string): void {
  for (const name of NAMES) {
    const matcher = chain[name]!
    chain[name] = function call(...args) {
      const result = matcher(...args)
      // The guard reports a forgotten await. Left unhandled, a failure would also crash jest.
      result.catch(() => {})
      const message = (): string => notAwaited(`expect(promise).${path}.${name}()`)
      return new Guarded(result, currentScope(), { links: 0, site: captureSite(call), message })
    }
  }
}
