/** Where in the test a matcher was called. Errors that come after an await have no frame there. */
export type CallSite = { stack?: string }

export function captureSite(above: Function): CallSite {
  const site: CallSite = {}
  Error.captureStackTrace(site, above)
  return site
}

export function framesOf({ stack = '' }: CallSite = {}): string {
  return stack.slice(stack.includes('\n') ? stack.indexOf('\n') : stack.length)
}

/** Points an error's stack at the matcher's call, unless it leads to the test already, as jest's own failures do. */
export function placeAt(site: CallSite | undefined, error: unknown): void {
  const { name, message, stack } = (error ?? {}) as Partial<Error>
  if (typeof stack !== 'string' || 'matcherResult' in (error as Error)) return
  const frames = framesOf(site)
  const caller = frames.split('\n').find((frame) => frame && !/node_modules|node:|<anonymous>\)/.test(frame))
  if (name === 'NotRunError') Reflect.set(error as Error, 'stack', `${name}: ${message}${frames}`)
  else if (!stack.includes(caller ?? frames)) Reflect.set(error as Error, 'stack', stack + frames)
}
