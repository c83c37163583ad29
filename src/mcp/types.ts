/** A tool as an MCP server lists it. */
export interface McpToolListing {
  /** Unique only within its server. */
  name: string
  /** What the model reads when it decides. */
  description?: string | undefined
  /** A name for people. */
  title?: string | undefined
  /** JSON Schema of the arguments. */
  inputSchema?: object | undefined
  /** JSON Schema of the structured result. */
  outputSchema?: { properties?: object | undefined; [keyword: string]: unknown } | undefined
  /** What the server says of the tool's behaviour. */
  annotations?:
    | {
        title?: string | undefined
        readOnlyHint?: boolean | undefined
        destructiveHint?: boolean | undefined
        idempotentHint?: boolean | undefined
        openWorldHint?: boolean | undefined
      }
    | undefined
}

/** A loaded tool: a subject or a competitor for the trigger matchers. */
export interface McpTool extends McpToolListing {
  /** Empty when the server gives none. */
  description: string
}

/** The part of a connected MCP client that is needed. The SDK's `Client` fits. */
export interface McpToolClient {
  /** Sends `tools/list`. */
  listTools(params?: { cursor?: string }): Promise<{ tools: McpToolListing[]; nextCursor?: string | undefined }>
}

/** Options of `loadMcpTools`. */
export interface LoadMcpToolsOptions {
  /** Names the tools `mcp__<server>__<tool>`, as Claude Code does, so that those of several servers can compete. */
  server?: string
}
