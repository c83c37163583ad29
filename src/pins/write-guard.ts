import { NotRunError } from '../core/errors.js'
import { assertWritable, unwritable } from './disk.js'

/** Guards the writes to one pin file, and the calls that are paid for them: no answer is bought that cannot be kept. */
export class WriteGuard {
  readonly #path: string
  readonly #name: string
  readonly #paidCalls = { judge: 0, app: 0 }
  #writable = false
  #writeError: NotRunError | undefined

  constructor(path: string, name: string) {
    this.#path = path
    this.#name = name
  }

  /** Counts one paid call. Throws `NotRunError` when the payer has had all that it may. */
  spend(payer: 'judge' | 'app', maxCalls: number): void {
    if (this.#writeError) throw this.#writeError
    if (this.#paidCalls[payer] < maxCalls) {
      this.#paidCalls[payer]++
      return
    }
    throw payer === 'judge'
      ? new NotRunError(
          `this test file reached maxCalls (${maxCalls})`,
          'Raise `maxCalls`, or run again: the verdicts so far are pinned.',
        )
      : new NotRunError(
          `the app reached maxCalls (${maxCalls}) in this test file.`,
          'Look for a loop, or raise maxCalls.',
        )
  }

  /** Call before paying for an answer: throws `NotRunError` if it could not be kept. */
  assertWritable(again = false): void {
    this.write(() => (this.#writable && !again) || assertWritable(this.#path))
    this.#writable = true
  }

  /** After one write has failed, nothing more is paid for. */
  write(job: () => unknown): void {
    if (this.#writeError) throw this.#writeError
    try {
      job()
    } catch (error) {
      if (error instanceof NotRunError) throw error
      throw (this.#writeError = unwritable(this.#name, error))
    }
  }

  /** Whether this is the error of the write that failed. */
  threw(error: unknown): boolean {
    return error === this.#writeError
  }
}
