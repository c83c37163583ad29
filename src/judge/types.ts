import type { Json } from '../core/plain.js'
import type { Parsed } from '../core/reply.js'
import type { Pin } from '../pins/format.js'
import type { TriggerJudge } from '../trigger/types.js'
import type { Scripts } from './scripts.js'

/** One kind of question: how it is worded, read, pinned and scripted. Everything else is shared by all kinds. */
export interface Form<Q extends Json = Json, A = unknown> {
  readonly kind: 'drift' | 'rubric' | 'trigger'
  /** Set when questions can share a call: the hash of what they have in common. It is part of their pin keys. */
  readonly context?: string
  prompt(questions: Q[], call: Wording): string
  /** The reply's JSON Schema, for servers that can enforce one. */
  schema(questions: Q[]): Record<string, Json>
  parse(reply: unknown, questions: Q[]): Parsed<A[]>
  /** Asks a `TriggerJudge`, which takes no prompt. */
  route?(judge: TriggerJudge, questions: Q[], call: Wording): Promise<Parsed<A[]>>
  /** The reply that a script gives, or nothing when it has none. */
  scripted(scripts: Scripts, asks: Ask<Q, A>[]): Promise<string | undefined>
  /** Whether a pin's answer is one that `parse` could have given. */
  isAnswer(stored: Json): boolean
  /** The fields that make a pin readable. */
  describe(question: Q): Record<string, Json>
  /** The question of a pin that was made for this context, or for an earlier wording of it. */
  recall?(pin: Pin): Q | undefined
}

export interface Wording {
  sample: number
  /** Removes secrets from text that the form adds to the questions. */
  redact(text: string): string
  /** Equal whenever `redact` would do the same, so that a form can keep what it has redacted. */
  redaction: string
}

export interface Ask<Q extends Json = Json, A = unknown> {
  /** With credentials and ignored parts already removed. */
  readonly question: Q
  /** How one sample votes. */
  vote(answer: A): boolean
  /** The question as the user gave it, for scripts. */
  original?(): unknown
}

export interface Call<Q extends Json = Json, A = unknown> extends Wording {
  form: Form<Q, A>
  asks: Ask<Q, A>[]
  questions: Q[]
  signal: AbortSignal
  countTokens(tokens: number): void
}

/** Whoever answers: a model, a function or a script. */
export interface Answerer {
  /** Goes into pin keys. */
  readonly name: string
  /** Shown to people. */
  readonly label: string
  readonly kind: 'pinned' | 'unpinned' | 'scripted'
  /** Equal for answerers that would be refused alike, as for the same bad key. */
  identity(): unknown
  answer<Q extends Json, A>(call: Call<Q, A>): Promise<Parsed<A[]>>
}

/** A provider: sends one prompt and returns the reply. */
export type Complete = (request: {
  prompt: string
  schema: Record<string, Json>
  signal: AbortSignal
}) => Promise<{ text: unknown; tokens?: number; fault?: string }>
