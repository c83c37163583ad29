/** Runs jobs in order of arrival, with at most `limit` of them in flight. */
export class Limiter {
  #running = 0
  #next = 0
  #waiting: ({ limit: number; start: () => void } | undefined)[] = []

  async run<T>(limit: number, job: () => Promise<T>): Promise<T> {
    await new Promise<void>((start) => {
      this.#waiting.push({ limit, start })
      this.#advance()
    })
    try {
      return await job()
    } finally {
      this.#running--
      this.#advance()
    }
  }

  #advance(): void {
    for (let job; (job = this.#waiting[this.#next]) && this.#running < job.limit;) {
      this.#waiting[this.#next++] = undefined
      this.#running++
      job.start()
    }
  }
}
