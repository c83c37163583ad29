/** Thrown when an assertion could not be checked. It fails the test, under `.not` too. */
export class NotRunError extends Error {
  override readonly name = 'NotRunError'
  /** Why nothing was checked. */
  readonly reason: string
  /** The one thing to do next. */
  readonly remedy: string

  constructor(reason: string, remedy: string, message = `The check was not run: ${reason}\n${remedy}`) {
    super(message)
    this.reason = reason
    this.remedy = remedy
  }

  /** By name, because the ESM and CJS builds each have their own class. */
  static override [Symbol.hasInstance](value: unknown): value is NotRunError {
    return (value as Error | null | undefined)?.name === 'NotRunError'
  }
}

/** The message of anything thrown. Errors from Node are not `instanceof Error` under jest. */
export function messageOf(error: unknown): string {
  const message = (error as Error | null | undefined)?.message
  return typeof message === 'string' ? message : String(error)
}

/** The `code` of a Node system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null | undefined)?.code
}
