import { currentScope, type Scope, scopeKey } from '../runtime/scope.js'

/** Each error that was held against a scope, and who holds it. */
const HELD = scopeKey<Map<Error, Strays>>('strays')

/** Whether a call of the running test, or of what surrounds it, got an error that nobody has claimed. */
export function hasUnclaimedStray(): boolean {
  const inScope = (scope: Scope): unknown =>
    scope
      .get(HELD)
      ?.entries()
      .find(([error, strays]) => strays.has(error))
  return Boolean(currentScope().search(inScope))
}

/** A call that the test did not provide for. The app sees an error, and the test fails even if the app catches it. */
export class Strays {
  readonly #unclaimed = new Set<Error>()

  /** Holds the error against the running test, and returns it for the app. `onFail` runs if nobody claims it. */
  add(error: Error, onFail?: () => void, scope: Scope = currentScope()): Error {
    this.#unclaimed.add(error)
    scope.living.own(HELD, () => new Map()).set(error, this)
    scope.onEnd(() => {
      if (!this.#unclaimed.delete(error)) return
      onFail?.()
      throw error
    })
    return error
  }

  /** The error no longer fails the test. */
  withdraw(error: Error): void {
    this.#unclaimed.delete(error)
  }

  has(error: unknown): boolean {
    return this.#unclaimed.has(error as Error)
  }

  claim(): Error[] {
    const errors = [...this.#unclaimed]
    this.#unclaimed.clear()
    return errors
  }
}

export const CLAIM_HINT = 'If the test means to cause this, call claimStrays() afterwards.'
