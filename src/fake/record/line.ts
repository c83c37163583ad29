// A test's identical requests get their answers in the order in which they were made.
import { now } from '../../core/node.js'

/** Requests this close together were made at once. A later one may be a retry of one that the app has given up on. */
const AT_ONCE_MS = 30

const ignore = (): void => {}

export class Line {
  #joinedAt = -Infinity
  #started: Promise<unknown> = Promise.resolve()
  #ended: Promise<unknown> = Promise.resolve()

  /**
   * Starts `take` with those that were made at once, or else after all earlier ones, so that it can take a failed one's
   * place. An answer waits for the earlier ones. A fault does not, so that its retry can start.
   */
  async join(take: () => Promise<Response>, isAnswer: () => boolean): Promise<Response> {
    const earlier = this.#ended
    if (now() - this.#joinedAt > AT_ONCE_MS) this.#started = earlier
    this.#joinedAt = now()
    const taken = this.#started.then(take)
    this.#ended = Promise.allSettled([earlier, taken]).then(ignore)
    const response = await taken
    if (isAnswer()) await earlier
    return response
  }
}
