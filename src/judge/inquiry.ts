import type { Json } from '../core/plain.js'
import type { Pin } from '../pins/format.js'
import type { Ask } from './types.js'
import { countVotes, tie } from './vote.js'

/** The samples of one question. Everyone who asks it at the same time shares them. */
export class Inquiry<Q extends Json = Json, A = unknown> {
  /** With secret variables removed. */
  readonly ask: Ask<Q, A>
  readonly answers: A[]
  /** The pin to write the answers into. None for a judge that is not pinned. */
  readonly pin: Pin | undefined
  /** An older pin stays until the new vote is decided, so that a failed refresh loses nothing. */
  readonly replacing: boolean
  readonly #pending = new Set<Promise<void>>()

  constructor(ask: Ask<Q, A>, answers: A[], pin: Pin | undefined, replacing: boolean) {
    this.ask = ask
    this.answers = answers
    this.pin = pin
    this.replacing = replacing
  }

  /** Draws as few samples as can decide the vote. `draw` adds one to `answers`, or rejects. */
  async settle(vote: (answer: A) => boolean, samples: number, draw: (sample: number) => Promise<void>): Promise<A> {
    for (;;) {
      const count = countVotes(this.answers, vote, samples)
      if ('winner' in count) return count.winner
      if ('tie' in count) throw tie(samples)
      while (this.#pending.size < Math.min(count.more, samples - this.answers.length)) {
        const drawn: Promise<void> = draw(this.answers.length + this.#pending.size).finally(() =>
          this.#pending.delete(drawn),
        )
        this.#pending.add(drawn)
      }
      for (const result of await Promise.allSettled(this.#pending))
        if (result.status === 'rejected') throw result.reason
    }
  }
}
