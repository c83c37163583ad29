import { NotRunError } from '../core/errors.js'
import { mainGlobal, realTimers } from '../core/host.js'
import { Limiter } from '../core/limiter.js'
import type { Json } from '../core/plain.js'
import type { Parsed } from '../core/reply.js'
import type { TestFile } from '../runtime/project.js'
import { runInScope, Scope } from '../runtime/scope.js'
import type { Settings } from '../runtime/settings.js'
import { explainFailure, isLasting } from './failure.js'
import type { Answerer, Call } from './types.js'

/** After this many failures in a row, the calls that were already waiting give up instead of each timing out. */
const OUTAGE = 8

export type Draft<Q extends Json, A> = Omit<Call<Q, A>, 'signal' | 'countTokens'>

/** Makes one test file's calls, within its limits of concurrency, time and number. */
export class Caller {
  readonly #file: TestFile
  readonly #limiter = new Limiter()
  readonly #health = new Map<unknown, { failures: number; error?: NotRunError }>()
  readonly #unfinished = new Set<Promise<unknown>>()
  #calls = 0
  #closed = false

  constructor(file: TestFile) {
    this.#file = file
  }

  /** Makes a call when there is room, and hands `keep` its answers. Rejects with a `NotRunError`. */
  call<Q extends Json, A>(
    answerer: Answerer,
    settings: Settings,
    draft: Draft<Q, A>,
    keep: (answers: A[]) => void,
  ): Promise<void> {
    const identity = answerer.identity()
    const health = this.#health.get(identity) ?? { failures: 0 }
    this.#health.set(identity, health)
    const failuresBefore = health.failures
    const live = answerer.kind !== 'scripted'

    const done = this.#limiter.run(settings.concurrency, async () => {
      if (health.error && (isLasting(health.error) || health.failures - failuresBefore >= OUTAGE)) throw health.error
      if (live) this.#spend(settings)
      let reply: Parsed<A[]>
      try {
        reply = await this.#send(answerer, settings, draft)
      } catch (error) {
        const failure = explainFailure(answerer.name, error)
        if (live) Object.assign(health, { failures: health.failures + 1, error: failure })
        throw failure
      }
      health.failures = 0
      if ('value' in reply) return keep(reply.value)
      const remedy = live
        ? 'Run again, or use a stronger judge. Nothing was pinned for this question.'
        : 'Correct the script.'
      throw new NotRunError(`${answerer.name} gave an unusable reply: ${reply.fault}`, remedy)
    })
    if (live) this.#track(done)
    return done
  }

  /** Waits for the calls in flight, which are paid for, and drops those that are still waiting. */
  async close(): Promise<void> {
    this.#closed = true
    await Promise.all(this.#unfinished)
  }

  #spend({ maxCalls }: Settings): void {
    if (this.#closed) throw new NotRunError('the test file had ended', 'Await the assertion inside its test.')
    if (this.#calls >= maxCalls) {
      throw new NotRunError(
        `this test file reached maxCalls (${maxCalls})`,
        'Raise `maxCalls`, or run again: the verdicts so far are pinned.',
      )
    }
    this.#calls++
  }

  #track(call: Promise<void>): void {
    this.#file.progress('queued')
    const finish = (): void => {
      this.#unfinished.delete(settled)
      this.#file.progress('done')
    }
    const settled: Promise<void> = call.then(finish, finish)
    this.#unfinished.add(settled)
  }

  async #send<Q extends Json, A>(answerer: Answerer, { timeout }: Settings, draft: Draft<Q, A>): Promise<Parsed<A[]>> {
    const { tally } = this.#file
    const abort = new (mainGlobal().AbortController)()
    const call = { ...draft, signal: abort.signal, countTokens: (tokens: number) => void (tally.tokens += tokens) }
    let timer: NodeJS.Timeout | undefined
    const late = new Promise<never>((_, reject) => {
      timer = realTimers.setTimeout(() => {
        reject(
          new NotRunError(
            `${answerer.name} timed out after ${timeout} ms`,
            'Check that the judge is up, or raise `timeout`.',
          ),
        )
        abort.abort()
      }, timeout)
    })
    try {
      return await Promise.race([
        answerer.kind === 'scripted' ? answerer.answer(call) : this.#apart(() => answerer.answer(call)),
        late,
      ])
    } finally {
      realTimers.clearTimeout(timer)
    }
  }

  /** Runs a real judge in a scope of its own, where no fake that serves the app can answer it. */
  async #apart<T>(job: () => Promise<T>): Promise<T> {
    const scope = new Scope()
    scope.own('file', () => this.#file)
    this.#file.tally.calls++
    try {
      return await runInScope(() => scope, job)
    } catch (error) {
      if (error instanceof NotRunError && isLasting(error)) this.#file.tally.calls--
      throw error
    } finally {
      await scope.end()
    }
  }
}
