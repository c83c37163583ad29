import * as z from 'zod/mini'
import { check } from '../core/check.js'
import { NotRunError } from '../core/errors.js'
import type { Json } from '../core/plain.js'
import type { Parsed } from '../core/reply.js'
import { describeValue, isRecord } from '../core/text.js'
import { AiFake } from '../fake/ai-fake.js'
import type { AiFakeStep, ProviderRequestOptions } from '../fake/types.js'
import { currentScope } from '../runtime/scope.js'
import { type ScriptedAnswerer, scriptedJudgesOf } from './scripted.js'
import type { ScriptedDrift, ScriptedRubric, Scripts } from './scripts.js'
import type { Call } from './types.js'

/** Options for `fakeJudge()`. */
export interface FakeJudgeOptions {
  /** Snapshots the hash of what was asked, so that a test fails when its script no longer fits. Default: true. */
  snapshot?: boolean
  /** Answers only when no judge is configured. Meant for a setup file. Default: false. */
  fallback?: boolean
}

const SCRIPT_FOR = { drift: 'respondWithDrift()', rubric: 'respondWithRubric()', trigger: 'respondWithRouting()' }

/** A scripted judge, from `fakeJudge()`. Its answers go through the real parser, and are never pinned. */
export class FakeJudge extends AiFake {
  readonly #installed: ScriptedAnswerer[]
  readonly #answerer: ScriptedAnswerer
  #scripts: Scripts = {}
  #strict = false
  /** Set, within a call, when no sequence step, failure or predicate answered it. */
  #fellThrough: { ambient: string | undefined } | undefined

  /** Use `fakeJudge()`. */
  constructor(options: FakeJudgeOptions = {}) {
    super()
    const flags = z.partial(z.strictObject({ snapshot: z.boolean(), fallback: z.boolean() }))
    const { snapshot = true, fallback = false } = check(flags, options, 'options for fakeJudge()')
    const answer: ScriptedAnswerer['answer'] = (call) => this.#answer(call)
    this.#answerer = {
      name: 'The scripted judge',
      label: 'fakeJudge()',
      kind: 'scripted',
      snapshot,
      fallback,
      identity: () => this,
      answer,
    }
    this.#installed = scriptedJudgesOf(currentScope())
    this.#installed.push(this.#answerer)
  }

  /** Answers drift questions with one verdict, or with a function of the probe. */
  respondWithDrift(verdict: ScriptedDrift | NonNullable<Scripts['drift']>): this {
    this.#scripts.drift = typeof verdict === 'function' ? verdict : () => verdict
    return this
  }

  /** Answers trigger questions with the skill for each prompt (`null` for none), from a table or a function. */
  respondWithRouting(routes: Readonly<Record<string, string | null>> | NonNullable<Scripts['routing']>): this {
    if (typeof routes !== 'function' && !isRecord(routes)) {
      throw new TypeError(`respondWithRouting() takes { prompt: skill } or a function, not ${describeValue(routes)}.`)
    }
    this.#scripts.routing =
      typeof routes === 'function' ? routes : (prompt) => (Object.hasOwn(routes, prompt) ? routes[prompt] : undefined)
    return this
  }

  /** Answers rubric questions with one score, or with a function of the output and the rubric. */
  respondWithRubric(verdict: ScriptedRubric | NonNullable<Scripts['rubric']>): this {
    this.#scripts.rubric = typeof verdict === 'function' ? verdict : () => verdict
    return this
  }

  /** Answers every question with this raw reply, in place of the earlier drift, routing and rubric scripts. */
  override respondWith(text: string): void {
    super.respondWith(text)
    this.#scripts = {}
  }

  /** Stops the `respondWith` text from answering. An unscripted question is not run either way. */
  override preventStrayPrompts(): this {
    this.#strict = true
    return this
  }

  /** Hands questions back to the configured judge. */
  override restore(): void {
    super.restore()
    if (this.#installed.includes(this.#answerer)) this.#installed.splice(this.#installed.indexOf(this.#answerer), 1)
  }

  protected override unscripted(_request: ProviderRequestOptions, ambient: string | undefined): AiFakeStep {
    this.#fellThrough = { ambient: this.#strict ? undefined : ambient }
    return {}
  }

  async #answer<Q extends Json, A>(call: Call<Q, A>): Promise<Parsed<A[]>> {
    const { form, asks, questions } = call
    const pending = this.provider.generate({
      model: 'scripted-judge',
      messages: [{ role: 'user', content: form.prompt(questions, call) }],
    })
    const fellThrough = this.#fellThrough
    this.#fellThrough = undefined
    const { text, finishReason } = await pending
    if (finishReason !== 'stop') return { fault: `the reply ended with "${finishReason}"` }
    const reply = fellThrough ? ((await form.scripted(this.#scripts, asks)) ?? fellThrough.ambient) : text
    if (reply !== undefined) return form.parse(reply, questions)
    throw new NotRunError(
      `the scripted judge has no answer for this ${form.kind} question`,
      `Script one with ${SCRIPT_FOR[form.kind]}.`,
    )
  }
}

/**
 * Answers judge questions from a script, in place of the configured judge. Made in a test or `beforeEach`, it ends
 * with that test; made anywhere else, with the file. It never answers the code under test: that is `AiFake.fake()`.
 *
 * @example fakeJudge().respondWithDrift({ similarityScore: 0.9, reasoning: 'Reworded.' })
 */
export function fakeJudge(options?: FakeJudgeOptions): FakeJudge {
  return new FakeJudge(options)
}
