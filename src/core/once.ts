/** Builds a value on first use, so that importing the package stays cheap. */
export function once<T>(create: () => T): () => T {
  let made: { value: T } | undefined
  return () => (made ??= { value: create() }).value
}
