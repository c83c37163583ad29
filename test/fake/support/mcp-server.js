import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import OpenAI from 'openai'
import { z } from 'zod'

if (!process.env.OPENAI_BASE_URL?.startsWith('http://127.0.0.1:')) throw new Error('Run this against a fake only.')

const openai = new OpenAI()
const server = new McpServer({ name: 'summaries', version: '1.0.0' })
server.registerTool('summarise', { inputSchema: { text: z.string() } }, async ({ text }) => {
  const { output_text } = await openai.responses.create({ model: 'm', instructions: 'Summarise.', input: text })
  return { content: [{ type: 'text', text: output_text }] }
})
await server.connect(new StdioServerTransport())
