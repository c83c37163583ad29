type Send = () => Promise<unknown>

/**
 * The identical requests that one test has under way. They are answered in turn. But once one has to be recorded, so
 * have the later ones, and they are sent at once: in a queue, the app's timeout could end them.
 */
export class Twins {
  readonly #sends = new Set<Send>()
  #isLive = false

  /** `send` must send only once, however often it is called. Its failure is for its own turn to report. */
  add(send: Send): void {
    this.#sends.add(send)
    if (this.#isLive) this.sendAll()
  }

  delete(send: Send): void {
    this.#sends.delete(send)
    this.#isLive &&= this.#sends.size > 0
  }

  sendAll(): void {
    this.#isLive = true
    for (const send of this.#sends) send().catch(() => {})
  }
}
