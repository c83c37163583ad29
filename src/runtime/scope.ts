import { slot } from '../core/slot.js'

/** The lifetime of one test, of one test file, or, with no runner, of the process. Fakes live in a scope. */
export class Scope {
  readonly parent: Scope | undefined
  readonly #values = new Map<string, unknown>()
  readonly #cleanups: (() => void | Promise<void>)[] = []
  #ended = false

  constructor(parent?: Scope) {
    this.parent = parent
  }

  get ended(): boolean {
    return this.#ended
  }

  /** The value that this scope holds under `key`, else that of the nearest scope around it. */
  find<T>(key: string): T | undefined {
    return (this.#values.get(key) as T | undefined) ?? this.parent?.find(key)
  }

  /** This scope's own value under `key`, made on first use. */
  own<T>(key: string, create: () => T): T {
    if (!this.#values.has(key)) this.#values.set(key, create())
    return this.#values.get(key) as T
  }

  /** Runs `cleanup` when the scope ends, latest first. A throw fails the test or file, whatever the app caught. */
  onEnd(cleanup: () => void | Promise<void>): void {
    if (this.#ended) this.parent?.onEnd(cleanup)
    else this.#cleanups.push(cleanup)
  }

  /** Runs every cleanup, then throws the first error. */
  async end(): Promise<void> {
    const errors: unknown[] = []
    for (let cleanup; (cleanup = this.#cleanups.pop());) {
      try {
        const pending = cleanup()
        if (pending) await pending
      } catch (error) {
        errors.push(error)
      }
    }
    this.#ended = true
    this.#values.clear()
    if (errors.length > 0) throw errors[0]
  }
}

const state = (): { resolve: () => Scope } =>
  slot('scope', () => {
    const scope = new Scope()
    return { resolve: () => scope }
  })

/** The running test's scope (each concurrent test has its own), else the file's, else the process's. */
export function currentScope(): Scope {
  return state().resolve()
}

/** For runners: says how to find the current scope. */
export function resolveScopeWith(resolve: () => Scope): void {
  state().resolve = resolve
}
