import * as z from 'zod/mini'
import { check } from '../core/check.js'
import { NotRunError } from '../core/errors.js'
import type { Json } from '../core/plain.js'
import type { Parsed } from '../core/reply.js'
import { describeValue, isRecord } from '../core/text.js'
import { AiFake } from '../fake/ai-fake.js'
import type { AiFakeStep, ProviderRequestOptions } from '../fake/types.js'
import { owningScope } from '../runtime/scope.js'
import type {
  DriftScript,
  GroundingScript,
  RoutingScript,
  RubricScript,
  ScriptedClaim,
  ScriptedDrift,
  ScriptedRubric,
} from './scripts.js'
import { type JudgeCall, type ResolvedJudge, SCRIPTED_JUDGES } from './types.js'

/** Options for `fakeJudge()`. */
export interface FakeJudgeOptions {
  /** Snapshots the hash of what was asked, so that a test fails when its script no longer fits. Default: true. */
  snapshot?: boolean
  /** Answers only when no judge is configured, and none has a pin for the question. Meant for a setup file. Default: false. */
  fallback?: boolean
}

const SCRIPT_FOR = {
  drift: 'respondWithDrift()',
  rubric: 'respondWithRubric()',
  grounding: 'respondWithGrounding()',
  trigger: 'respondWithRouting()',
}

/** A scripted judge, from `fakeJudge()`. Its answers go through the real parser, and are never pinned. */
export class FakeJudge extends AiFake {
  readonly #installed: ResolvedJudge[]
  readonly #resolved: ResolvedJudge
  #scripts: { drift?: DriftScript; trigger?: RoutingScript; rubric?: RubricScript; grounding?: GroundingScript } = {}
  #strict = false
  /** Set, within a call, when no sequence step, failure or predicate answered it. */
  #fellThrough: { ambient: string | undefined } | undefined

  /** Use `fakeJudge()`. */
  constructor(options: FakeJudgeOptions = {}) {
    super()
    const flags = z.partial(z.strictObject({ snapshot: z.boolean(), fallback: z.boolean() }))
    const { snapshot = true, fallback = false } = check(flags, options, 'options for fakeJudge()')
    this.#resolved = {
      name: 'The scripted judge',
      label: 'fakeJudge()',
      script: { snapshot, fallback },
      pinned: false,
      identity: () => this,
      answer: (call) => this.#answer(call),
    }
    this.#installed = owningScope().own(SCRIPTED_JUDGES, () => [])
    this.#installed.push(this.#resolved)
  }

  /** Answers drift questions with one verdict, or with a function of the probe. */
  respondWithDrift(verdict: ScriptedDrift | DriftScript): this {
    this.#scripts.drift = typeof verdict === 'function' ? verdict : () => verdict
    return this
  }

  /** Answers trigger questions with the skill for each prompt (`null` for none), from a table or a function. */
  respondWithRouting(routes: Readonly<Record<string, string | null>> | RoutingScript): this {
    if (typeof routes !== 'function' && !isRecord(routes)) {
      throw new TypeError(`respondWithRouting() takes { prompt: skill } or a function, not ${describeValue(routes)}.`)
    }
    this.#scripts.trigger =
      typeof routes === 'function' ? routes : (prompt) => (Object.hasOwn(routes, prompt) ? routes[prompt] : undefined)
    return this
  }

  /** Answers rubric questions with one score, or with a function of the output and the rubric. */
  respondWithRubric(verdict: ScriptedRubric | RubricScript): this {
    this.#scripts.rubric = typeof verdict === 'function' ? verdict : () => verdict
    return this
  }

  /** Answers groundedness questions with one list of claims, or with a function of the output and the context. */
  respondWithGrounding(claims: readonly ScriptedClaim[] | GroundingScript): this {
    this.#scripts.grounding = typeof claims === 'function' ? claims : () => claims
    return this
  }

  /** Answers every question with this raw reply, in place of the earlier scripts. */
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
    if (this.#installed.includes(this.#resolved)) this.#installed.splice(this.#installed.indexOf(this.#resolved), 1)
  }

  protected override unscripted(_request: ProviderRequestOptions, ambient: string | undefined): AiFakeStep {
    this.#fellThrough = { ambient: this.#strict ? undefined : ambient }
    return {}
  }

  async #answer<Q extends Json, A>(call: JudgeCall<Q, A>): Promise<Parsed<A[]>> {
    const { kind, questions, contents } = call
    const script = this.#scripts[kind.name]
    const pending = this.provider.generate({
      model: 'scripted-judge',
      messages: [{ role: 'user', content: kind.prompt(contents, call) }],
    })
    const fellThrough = this.#fellThrough
    this.#fellThrough = undefined
    const { text, finishReason } = await pending
    if (finishReason !== 'stop') return { fault: `the reply ended with "${finishReason}"` }
    const reply = fellThrough
      ? ((await (script && kind.scripted(script as never, questions))) ?? fellThrough.ambient)
      : text
    if (reply !== undefined) return kind.parse(reply, contents)
    throw new NotRunError(
      `the scripted judge has no answer for this ${kind.name} question`,
      `Script one with ${SCRIPT_FOR[kind.name]}.`,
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
