import type { Scope } from '../src/runtime/scope.js'

/** Where in the test a matcher was called. Errors that come after an await have no frame there. */
export type CallSite = { stack?: string }

interface Watch {
  /** Calls of `then` that are still to come from the runner itself. */
  links: number
  awaited: boolean
  settled: boolean
  readonly site: CallSite
  readonly message: () => string
  readonly outstanding: Set<Watch>
}

/**
 * Wraps an async matcher's promise so that its test fails unless it was awaited. Left alone, vitest passes such a test
 * and jest crashes. A set of pending promises would not do: a replayed verdict settles before the test ends.
 */
export function guardAwait<T>(
  promise: Promise<T>,
  scope: Scope,
  links: number,
  site: CallSite,
  message: () => string,
): Promise<T> {
  const outstanding = outstandingIn(scope)
  const watch: Watch = { links, awaited: false, settled: false, site, message, outstanding }
  outstanding.add(watch)
  // The runner chains synchronously, and `await` only in a later microtask.
  void Promise.resolve().then(() => (watch.links = 0))
  const settle = (): void => mark(watch, 'settled')
  promise.then(settle, settle)
  return new Guarded(promise, watch)
}

function outstandingIn(scope: Scope): Set<Watch> {
  return scope.own('assertions', () => {
    const outstanding = new Set<Watch>()
    scope.onEnd(() => {
      for (const { site, message } of outstanding) {
        const error = new Error(message())
        throw Object.assign(error, { stack: `Error: ${error.message}${framesOf(site)}` })
      }
    })
    return outstanding
  })
}

function mark(watch: Watch, step: 'awaited' | 'settled'): void {
  watch[step] = true
  if (watch.awaited && watch.settled) watch.outstanding.delete(watch)
}

function framesOf({ stack = '' }: CallSite): string {
  return stack.slice(stack.includes('\n') ? stack.indexOf('\n') : stack.length)
}

/** Points an error's stack at the matcher's call, unless it leads to the test already, as jest's own failures do. */
function placeAt(site: CallSite, error: unknown): void {
  const { name, message, stack } = (error ?? {}) as Partial<Error>
  const frames = framesOf(site)
  const callers = frames.split('\n').filter((frame) => frame && !/node_modules|node:|<anonymous>\)/.test(frame))
  if (typeof stack !== 'string' || 'matcherResult' in (error as Error)) return
  if (name === 'NotRunError') Reflect.set(error as Error, 'stack', `${name}: ${message}${frames}`)
  else if (!stack.includes(callers[0] ?? frames)) Reflect.set(error as Error, 'stack', stack + frames)
}

class Guarded<T> implements Promise<T> {
  readonly [Symbol.toStringTag] = 'Promise'
  readonly #promise: Promise<T>
  readonly #watch: Watch

  constructor(promise: Promise<T>, watch: Watch) {
    this.#promise = promise
    this.#watch = watch
  }

  // oxlint-disable-next-line unicorn/no-thenable -- being one is this class's job
  then<A = T, B = never>(
    onValue?: ((value: T) => A | PromiseLike<A>) | null,
    onError?: ((error: unknown) => B | PromiseLike<B>) | null,
  ): Promise<A | B> {
    const watch = this.#watch
    const next = this.#promise.then(onValue, onError)
    if (watch.links === 0) {
      mark(watch, 'awaited')
      return next
    }
    watch.links--
    // Also marks a failure as handled, so that a forgotten await is reported once, by the guard.
    next.catch((error: unknown) => placeAt(watch.site, error))
    return new Guarded(next, watch)
  }

  catch<B = never>(onError?: ((error: unknown) => B | PromiseLike<B>) | null): Promise<T | B> {
    return this.then(undefined, onError)
  }

  finally(onEnd?: (() => void) | null): Promise<T> {
    return this.then().finally(onEnd)
  }
}
