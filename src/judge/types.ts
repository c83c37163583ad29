// Throughout the judge's code, `Q` is what a question holds and `A` is an answer to it.
import type { RedactPatterns } from '../secrets/hide.js'
import type { Json } from '../core/plain.js'
import type { Parsed } from '../core/reply.js'
import type { PinCache } from '../pins/cache.js'
import type { Pin } from '../pins/format.js'
import { scopeKey } from '../runtime/scope.js'
import type { Settings } from '../runtime/settings.js'
import type { TestFile } from '../runtime/test-file.js'
import type { PinKeys } from '../secrets/holders.js'
import type { Preparer } from '../secrets/judged.js'
import type { TriggerJudge } from '../trigger/types.js'

/** One thing that an assertion needs a judge to decide. */
export interface Question<Q extends Json = Json, A = unknown> {
  /** What the judge is shown, with credentials and ignored parts already removed. */
  readonly content: Q
  /** How one sample votes. */
  readonly vote: (answer: A) => boolean
  /** The question as the user gave it, for scripts. */
  readonly original?: () => unknown
  /** Its content as format 1 prepared it. Kinds of question that came later have none. */
  readonly inFormat1?: (preparer: Preparer, withoutVariables: (json: Json) => Json) => Q
}

/** The answer that won a question's vote. */
export interface Verdict<A> {
  answer: A
  source: 'replayed' | 'live' | 'scripted'
  /** The key of its pin. */
  key: string
  /** Set when the pin is not of the judge that was asked. */
  origin?: string
}

export interface SafeBatch {
  /** The first may be stored. The others are for where variables hold dummies. */
  readings: PinKeys[]
  /** The hash of the batch as it was given may not be stored. */
  guessable: boolean
}

/** How one kind of question is worded, read, pinned and scripted. Everything else is shared by all kinds. */
export interface QuestionKind<Q extends Json = Json, A = unknown> {
  readonly name: 'drift' | 'rubric' | 'grounding' | 'trigger'
  /** Set when questions can share a call: the hash of what they have in common. It is part of their pin keys. */
  readonly batchKey?: string
  /** The same hash without secrets, and whether one could be guessed from `batchKey`. Only a miss needs it. */
  safeBatch?(redact: RedactPatterns): SafeBatch
  prompt(contents: Q[], wording: Wording): string
  /** The reply's JSON Schema, for servers that can enforce one. It has no bounds, such as `minimum`: Anthropic refuses them. */
  schema(): Record<string, Json>
  parse(reply: unknown, contents: Q[]): Parsed<A[]>
  /** Asks a `TriggerJudge`, which takes no prompt. */
  route?(judge: TriggerJudge, contents: Q[], wording: Wording): Promise<Parsed<A[]>>
  /** The reply that the user's script for this kind gives, or nothing when it has none. */
  scripted(script: never, questions: Question<Q, A>[]): Promise<string | undefined>
  /** Whether a pin's answer is one that `parse` could have given. */
  isAnswer(stored: Json): boolean
  /** The fields that make a pin readable. */
  describe(content: Q): Record<string, Json>
  /** The content of a pin that was made for this batch key, or for an earlier wording of what it stands for. */
  recall?(pin: Pin): Q | undefined
}

export interface Wording {
  sample: number
  /** Removes secrets from text that the kind adds to the questions. */
  redact(text: string): string
  /** Equal whenever `redact` would do the same, so that a kind can keep what it has redacted. */
  redaction: string
}

/** One request to a judge. */
export interface JudgeCall<Q extends Json = Json, A = unknown> extends Wording {
  kind: QuestionKind<Q, A>
  questions: Question<Q, A>[]
  contents: Q[]
  signal: AbortSignal
  countTokens(tokens: number): void
}

/** What a `judge` option or `fakeJudge()` comes to: a model, a function or a script. */
export interface ResolvedJudge {
  /** Goes into pin keys. */
  readonly name: string
  /** Shown to people. */
  readonly label: string
  /** Set for a judge that answers just one kind of question. */
  readonly only?: QuestionKind['name']
  readonly pinned: boolean
  /** The most calls at once unless `concurrency` says otherwise, where each call may be a process. */
  readonly mostAtOnce?: number
  /** Set for a judge that takes one question a call, whatever `batch` says. */
  readonly unbatched?: true
  /** Set for `fakeJudge()`. */
  readonly script?: { snapshot: boolean; fallback: boolean }
  /** Equal for judges that would be refused alike, as for the same bad key. */
  identity(): unknown
  answer<Q extends Json, A>(call: JudgeCall<Q, A>): Promise<Parsed<A[]>>
}

/** The scripted judges that were made in a scope, oldest first. */
export const SCRIPTED_JUDGES = scopeKey<ResolvedJudge[]>('scripted judges')

/** Everything that one assertion's questions have in common. */
export interface JudgeContext<Q extends Json = Json, A = unknown> {
  file: TestFile
  kind: QuestionKind<Q, A>
  judge: ResolvedJudge
  settings: Settings
  /** None for a judge that is not pinned. */
  pins: PinCache | undefined
  trial: number
}
