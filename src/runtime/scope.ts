import type { AsyncLocalStorage } from 'node:async_hooks'
import { builtin } from '../core/node.js'
import { shared } from '../core/shared.js'

/** Names a value of type `T` in a scope. It is text, so that it outlives `jest.resetModules()`. */
export type ScopeKey<T> = string & { readonly holds: T }

export function scopeKey<T>(name: string): ScopeKey<T> {
  return name as ScopeKey<T>
}

/** The lifetime of one test, of one test file, or, with no runner, of the process. Fakes live in a scope. */
export class Scope {
  readonly parent: Scope | undefined
  /** While a test sets up something that outlasts it, such as a file's fixture, the scope which that is for. */
  buildsFor: Scope | undefined
  readonly #values = new Map<string, unknown>()
  readonly #cleanups: (() => void | Promise<void>)[] = []
  #ended = false

  constructor(parent?: Scope) {
    this.parent = parent
  }

  get ended(): boolean {
    return this.#ended
  }

  /** This scope, or the nearest one around it that has not ended. What outlives a trial belongs there. */
  get living(): Scope {
    return this.#ended ? (this.parent?.living ?? this) : this
  }

  /** This scope's own value under `key`. */
  get<T>(key: ScopeKey<T>): T | undefined {
    return this.#values.get(key) as T | undefined
  }

  /** The value that this scope holds under `key`, else that of the nearest scope around it. */
  find<T>(key: ScopeKey<T>): T | undefined {
    return this.get(key) ?? this.parent?.find(key)
  }

  /** What `pick` first finds, from this scope outwards. */
  search<T>(pick: (scope: Scope) => T | undefined): T | undefined {
    return pick(this) ?? this.parent?.search(pick)
  }

  /** This scope's own value under `key`, made on first use. */
  own<T>(key: ScopeKey<T>, create: () => NoInfer<T>): T {
    return this.#values.getOrInsertComputed(key, () => create()) as T
  }

  /** Runs `cleanup` when the scope ends, latest first. A throw fails the test or file, whatever the app caught. */
  onEnd(cleanup: () => void | Promise<void>): void {
    if (this.#ended) this.parent?.onEnd(cleanup)
    else this.#cleanups.push(cleanup)
  }

  /** Runs every cleanup, then throws the first error. It returns a promise only if a cleanup does. */
  end(errors: unknown[] = []): Promise<void> | undefined {
    for (let cleanup; (cleanup = this.#cleanups.pop());) {
      try {
        const pending = cleanup()
        if (pending)
          return Promise.resolve(pending)
            .catch((error: unknown) => errors.push(error))
            .then(() => this.end(errors))
      } catch (error) {
        errors.push(error)
      }
    }
    this.#ended = true
    this.#values.clear()
    if (errors.length > 0) throw errors[0]
  }
}

interface State {
  readonly root: Scope
  resolve?: () => Scope
  /** Made on first use, because it slows every promise in the process. */
  storage?: AsyncLocalStorage<() => Scope>
}

const state = (): State => shared('scope', () => ({ root: new Scope() }))

/** The running test's scope (each concurrent test has its own), else the file's, else the process's. */
export function currentScope(): Scope {
  const { storage, resolve, root } = state()
  return (storage?.getStore() ?? resolve)?.() ?? root
}

/** The scope that a new fake, script or setting lasts for. */
export function owningScope(): Scope {
  const scope = currentScope()
  return scope.buildsFor ?? scope
}

/** Stands for the concurrent test that started the running code, even once that test is over. */
export function concurrentTest(): object | undefined {
  return state().storage?.getStore()
}

/** For runners: says how to find the current scope, and returns the process's own. */
export function resolveScopeWith(resolve: (() => Scope) | undefined): Scope {
  state().resolve = resolve
  return state().root
}

/** Runs `job`, and all that it starts, in the scope that `resolve` gives. */
export function runInScope<T>(resolve: () => Scope, job: () => T): T {
  return (state().storage ??= new (builtin('node:async_hooks').AsyncLocalStorage)()).run(resolve, job)
}
