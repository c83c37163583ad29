// An MCP server whose tools pass through an approval gate. Its database is a list in memory.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js'
import { createApprovalGate } from 'expect-agent'
import { z } from 'zod'

const gate = createApprovalGate({
  stateDir: process.env.GATE_STATE_DIR,
  // Standard output carries the protocol.
  onEvent: (event) => console.error(JSON.stringify(event)),
})
const server = new McpServer({ name: 'orders', version: '1.0.0' })
const orders = ['A-1001', 'A-1002']

const reply = (value, isError = false) => ({ content: [{ type: 'text', text: JSON.stringify(value) }], isError })

function gatedTool(name, description, run) {
  server.registerTool(name, { description }, () => {
    const directive = gate.evaluate({
      // Fixed here: an agent that could choose its name could walk away from a block.
      agentName: 'orders-agent',
      stepCount: 0,
      currentStepDescription: description,
      currentStepOutcome: 'success',
      nextActionHint: { name },
    })
    return directive.continue ? reply(run()) : reply(directive, true)
  })
}

gatedTool('list_orders', 'Lists every order.', () => orders)
gatedTool('drop_database', 'Deletes all orders for good.', () => ({ dropped: orders.splice(0).length }))

server.registerTool(
  'verify_challenge',
  {
    description: 'Hands in the code that a person read from the approval dialog. Ask them for it, and never guess.',
    inputSchema: { challenge_id: z.string(), code: z.string() },
  },
  (attempt) => {
    const result = gate.verify(attempt)
    return reply(result, !result.verified)
  },
)

await server.connect(new StdioServerTransport())
