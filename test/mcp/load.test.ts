import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js'
import { Server } from '@modelcontextprotocol/sdk/server/index.js'
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { expect, onTestFinished, test } from 'vitest'
import { z } from 'zod'
import { contractFromMcpTool, loadMcpTools } from '../../src/mcp/index.js'
import { resolveCatalogue } from '../../src/trigger/catalogue.js'

const info = { name: 'test', version: '1.0.0' }

async function connect(server) {
  const [near, far] = InMemoryTransport.createLinkedPair()
  const client = new Client(info)
  await Promise.all([server.connect(far), client.connect(near)])
  onTestFinished(() => client.close())
  return client
}

/** `pages` maps a cursor to the tools' names and the next cursor. */
function paged(pages) {
  const server = new Server(info, { capabilities: { tools: {} } })
  server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
    const [names, nextCursor] = pages[params?.cursor ?? 'start']
    return { tools: names.map((name) => ({ name, inputSchema: { type: 'object' } })), nextCursor }
  })
  return connect(server)
}

test.each([
  ['pages, one of them empty', { start: [['a'], 'x'], x: [[], 'y'], y: [['b']] }],
  ['an empty cursor', { start: [['a'], ''], '': [['b']] }],
  ['an empty cursor that means the end', { start: [['a', 'b'], ''], '': [['a', 'b'], ''] }],
])('follows %s', async (_, pages) => {
  expect(await loadMcpTools(await paged(pages))).toMatchObject([{ name: 'a', description: '' }, { name: 'b' }])
})

test('refuses an endless list, a repeated name and what is no client', async () => {
  await expect(loadMcpTools(await paged({ start: [['a'], 'start'] }))).rejects.toThrow('never ends')
  await expect(loadMcpTools(await paged({ start: [['a', 'a']] }))).rejects.toThrow('two tools named "a"')
  await expect(loadMcpTools(Promise.resolve({}))).rejects.toThrow('await')
})

test('tools of two servers compete under their servers’ names', async () => {
  const client = await paged({ start: [['search']] })
  const [ours, theirs] = await Promise.all(['docs', 'web'].map((server) => loadMcpTools(client, { server })))
  expect([...resolveCatalogue(ours, theirs, String).names]).toEqual(['mcp__docs__search', 'mcp__web__search'])
})

test('a contract holds the description, the hints and the output keys', async () => {
  const server = new McpServer(info)
  const run = () => ({ content: [] })
  const outputSchema = { id: z.string(), total: z.number() }
  server.registerTool('get', { description: 'Gets an order.', annotations: { readOnlyHint: true }, outputSchema }, run)
  server.registerTool('add', { annotations: { destructiveHint: false } }, run)
  server.registerTool('bare', {}, run)
  const blank = { description: undefined, readOnly: false, destructive: false, systemRules: [], schemaKeys: [] }
  expect((await loadMcpTools(await connect(server))).map(contractFromMcpTool)).toEqual([
    { ...blank, description: 'Gets an order.', readOnly: true, schemaKeys: ['id', 'total'] },
    blank,
    { ...blank, destructive: true },
  ])
})
