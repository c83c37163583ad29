// Jest does not tell a test file which project runs it. The reporter knows, and adds it to that project's `globals`.
const GLOBAL = '__expectAgentProject'

export interface JestFile {
  context: { config: { displayName?: { name: string }; globals: Record<string, unknown> } }
}

/** Jest reads the config only after this. It is frozen, and its `globals` may be another project's too. */
export function noteProject({ context }: JestFile): void {
  const { config } = context
  const name = config.displayName?.name
  if (name && config.globals[GLOBAL] !== name)
    context.config = Object.freeze({ ...config, globals: { ...config.globals, [GLOBAL]: name } })
}

export function projectName(): string | undefined {
  return Reflect.get(globalThis, GLOBAL) as string | undefined
}
