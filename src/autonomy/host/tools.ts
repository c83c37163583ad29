/** What matters of one of Claude Code's built-in tools. */
export interface Tool {
  kind: 'shell' | 'read' | 'edit' | 'fetch' | 'asks' | 'free'
  /** The argument that the tool's own rules match. */
  field?: string
}

const TOOLS: Record<string, Tool> = {
  Bash: { kind: 'shell', field: 'command' },
  Monitor: { kind: 'shell', field: 'command' },
  PowerShell: { kind: 'shell', field: 'command' },
  Read: { kind: 'read', field: 'file_path' },
  Glob: { kind: 'read', field: 'path' },
  Grep: { kind: 'read', field: 'path' },
  Edit: { kind: 'edit', field: 'file_path' },
  MultiEdit: { kind: 'edit', field: 'file_path' },
  Write: { kind: 'edit', field: 'file_path' },
  NotebookEdit: { kind: 'edit', field: 'notebook_path' },
  WebFetch: { kind: 'fetch', field: 'url' },
  WebSearch: { kind: 'asks' },
  ExitPlanMode: { kind: 'asks' },
  Skill: { kind: 'asks', field: 'skill' },
  Agent: { kind: 'free', field: 'subagent_type' },
  Task: { kind: 'free', field: 'subagent_type' },
}

const NEED_NO_PERMISSION = `CronCreate CronDelete CronList EnterPlanMode ListMcpResourcesTool LSP ReadMcpResourceTool
  SendMessage TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch`.split(/\s+/)

export function toolNamed(name: string): Tool | undefined {
  return Object.hasOwn(TOOLS, name) ? TOOLS[name] : NEED_NO_PERMISSION.includes(name) ? { kind: 'free' } : undefined
}

/** The built-in tool that `name` differs from only in case. The host adds tools often, so others are not suspect. */
export function misspelt(name: string): string | undefined {
  return Object.keys(TOOLS).find((known) => known !== name && known.toLowerCase() === name.toLowerCase())
}

/** `mcp__server`, with no tool after it. */
export function namesServer(name: string): boolean {
  return name.startsWith('mcp__') && !name.includes('__', 5)
}
