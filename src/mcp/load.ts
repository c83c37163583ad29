import * as z from 'zod/mini'
import { check } from '../core/check.js'
import { once } from '../core/once.js'
import { describeValue } from '../core/text.js'
import type { LoadMcpToolsOptions, McpTool, McpToolClient } from './types.js'

const MAX_PAGES = 10_000

const optionsSchema = once(() => z.strictObject({ server: z.optional(z.string().check(z.minLength(1))) }))
const pageSchema = once(() =>
  z.object({
    tools: z.array(z.looseObject({ name: z.string().check(z.minLength(1)), description: z.nullish(z.string()) })),
    nextCursor: z.nullish(z.string()),
  }),
)

/** Every tool of a connected MCP client's server, from all pages, ready to be a subject or `against`. */
export async function loadMcpTools(client: McpToolClient, options: LoadMcpToolsOptions = {}): Promise<McpTool[]> {
  const { server } = check(optionsSchema(), options, 'options of loadMcpTools')
  if (typeof (client as Partial<McpToolClient> | undefined)?.listTools !== 'function') {
    throw new TypeError(`loadMcpTools takes a connected MCP client, with listTools(), not ${describeValue(client)}.`)
  }
  const tools = new Map<string, McpTool>()
  const cursors = new Set<string>()
  let cursor: string | undefined
  do {
    const page = check(
      pageSchema(),
      await client.listTools(cursor === undefined ? undefined : { cursor }),
      'tools/list reply',
    )
    // A cursor is opaque, so an empty one is followed. Servers that mean "the end" by it start again.
    if (cursor === '' && page.tools.every(({ name }) => tools.has(name))) break
    cursor = page.nextCursor ?? undefined
    if (cursor !== undefined && (cursors.has(cursor) || cursors.size >= MAX_PAGES)) {
      const sign = cursors.has(cursor) ? `the cursor ${describeValue(cursor)} came twice` : `${MAX_PAGES} pages came`
      throw new Error(`The server's tool list never ends: ${sign}. Its last page must have no nextCursor.`)
    }
    if (cursor !== undefined) cursors.add(cursor)
    for (const tool of page.tools) {
      if (tools.has(tool.name)) throw new Error(`The server lists two tools named "${tool.name}". Rename one.`)
      const name = server ? `mcp__${server}__${tool.name}` : tool.name
      tools.set(tool.name, { ...tool, name, description: tool.description ?? '' })
    }
  } while (cursor !== undefined)
  return [...tools.values()]
}
