/**
 * State shared by every copy of this package in one test file: the ESM and CJS builds, and the fresh copy that
 * `jest.resetModules()` loads. Call it where the state is used, so that importing has no side effect.
 */
export function slot<T>(name: string, create: () => T): T {
  slots ??= (globalThis as Record<symbol, Record<string, unknown>>)[Symbol.for('expect-agent')] ??= {}
  return (slots[name] ??= create()) as T
}

let slots: Record<string, unknown> | undefined
