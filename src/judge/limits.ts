import pLimit, { type LimitFunction } from 'p-limit'
import { NotRunError } from '../core/errors.js'
import { mainGlobal, now, realTimers, sleep } from '../core/node.js'
import type { Json } from '../core/plain.js'
import type { Parsed } from '../core/reply.js'
import { pinsOf } from '../pins/cache.js'
import type { Settings } from '../runtime/settings.js'
import type { TestFile } from '../runtime/test-file.js'
import { explainFailure, explainScriptFailure, isLasting } from './failure.js'
import { Health } from './health.js'
import { Level } from './level.js'
import { retryAdvice } from './refusal.js'
import type { JudgeCall, ResolvedJudge } from './types.js'

/** The most calls at once when neither `concurrency` nor the judge says. */
const MOST = { live: 128, scripted: 16 }

/** Retries in a row. A rate limit gets many, since it only asks us to wait, and `timeout` ends them too. */
const RETRIES = { busy: 20, broken: 2 }

export interface Call<Q extends Json, A> {
  judge: ResolvedJudge
  settings: Settings
  draft: Omit<JudgeCall<Q, A>, 'signal' | 'countTokens'>
  /** How long the answer took, once it has come. */
  ms?: number
}

interface Lane {
  level: Level
  health: Health
}

/** Makes one test file's calls to judges, within its limits of concurrency, time and number. */
export class CallLimiter {
  readonly #file: TestFile
  /** One for each value of `concurrency`, since an assertion may have its own. */
  readonly #ceilings = new Map<number, LimitFunction>()
  readonly #lanes = new Map<unknown, Lane>()
  #closed = false

  constructor(file: TestFile) {
    this.#file = file
  }

  /** Makes a call when there is room, and returns its answers or why they are unusable. Rejects with a `NotRunError`. */
  async call<Q extends Json, A>(call: Call<Q, A>): Promise<Parsed<A[]>> {
    const { judge, settings } = call
    if (judge.script) {
      return this.#ceiling(settings.concurrency ?? MOST.scripted)(() => this.#answerInTime(call)).catch((error) => {
        throw explainScriptFailure(error)
      })
    }
    const lane = this.#lanes.getOrInsertComputed(judge.identity(), () => ({ level: new Level(), health: new Health() }))
    const { failures } = lane.health
    this.#file.runner.progress('queued')
    try {
      return await this.#ceiling(settings.concurrency ?? Infinity)(() => this.#askLive(call, lane, failures))
    } finally {
      this.#file.runner.progress('done')
    }
  }

  /** Drops the calls that are still waiting. */
  close(): void {
    this.#closed = true
  }

  #ceiling(most: number): LimitFunction {
    return this.#ceilings.getOrInsertComputed(most, () => pLimit(most))
  }

  async #askLive<Q extends Json, A>(call: Call<Q, A>, lane: Lane, failuresBefore: number): Promise<Parsed<A[]>> {
    const { judge, settings } = call
    const { level, health } = lane
    const file = this.#file
    let began: number | undefined
    let retries = { busy: 0, broken: 0, answers: health.answers }
    for (;;) {
      const place = await level.enter(settings.concurrency ?? judge.mostAtOnce ?? MOST.live, began !== undefined)
      try {
        health.assertWorthCalling(failuresBefore)
        if (this.#closed) throw new NotRunError('the test file had ended', 'Await the assertion inside its test.')
        if (began === undefined) {
          pinsOf(file).guard.spend('judge', settings.maxCalls)
          file.tally.calls++
        }
        const sent = now()
        began ??= sent
        try {
          const reply = await file.apartFromFakes(() => this.#answerInTime(call, lane))
          health.answered(now(), judge.name, 'fault' in reply ? reply.fault : undefined)
          call.ms = Math.round(now() - sent)
          if ('value' in reply) place.answered(now() - sent)
          return reply
        } catch (error) {
          // No key, SDK or program: nothing was sent.
          if (error instanceof NotRunError && isLasting(error)) file.tally.calls--
          const failure = explainFailure(judge.name, error)
          const advice = isLasting(failure) ? undefined : retryAdvice(error)
          if (!advice) throw health.failed(failure, { waited: 'timedOut' in failure ? settings.timeout : undefined })

          const { why, afterMs } = advice
          if (why === 'busy') place.refused()
          if (health.answers > retries.answers) retries = { ...retries, busy: 0, answers: health.answers }
          const pause = afterMs ?? Math.min(250 * 2 ** retries[why], 4000) * (0.5 + Math.random())
          const waited = now() - Math.max(began, health.answeredAt)
          if (retries[why]++ === RETRIES[why] || waited + pause > settings.timeout)
            throw health.failed(failure, why === 'busy' ? { waited, outage: true } : {})
          // It keeps its place meanwhile, so that no other call is sent in its stead.
          await sleep(pause)
        }
      } finally {
        place.leave()
      }
    }
  }

  /** A server may take calls one at a time. So the time starts again with each answer that this call could be behind. */
  async #answerInTime<Q extends Json, A>({ judge, settings, draft }: Call<Q, A>, lane?: Lane): Promise<Parsed<A[]>> {
    const { timeout } = settings
    const abort = new (mainGlobal().AbortController)()
    const countTokens = (tokens: number): void => void (this.#file.tally.tokens += tokens)
    const itsTurn = lane ? lane.health.answers + lane.level.running : 0
    let timer: NodeJS.Timeout | undefined
    const late = new Promise<never>((_, reject) => {
      const check = (): void => {
        const left = lane && lane.health.answers < itsTurn ? lane.health.answeredAt + timeout - now() : 0
        if (left > 1) return void (timer = realTimers.setTimeout(check, left))
        const remedy = 'Check that the judge is up, or raise `timeout`.'
        reject(
          Object.assign(new NotRunError(`${judge.name} timed out after ${timeout} ms`, remedy), { timedOut: true }),
        )
        abort.abort()
      }
      timer = realTimers.setTimeout(check, timeout)
    })
    try {
      return await Promise.race([judge.answer({ ...draft, signal: abort.signal, countTokens }), late])
    } finally {
      realTimers.clearTimeout(timer)
    }
  }
}
