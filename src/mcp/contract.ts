import { describeValue, isRecord } from '../core/text.js'
import type { ProbeContractContext } from '../semantic/types.js'
import type { McpToolListing } from './types.js'

/**
 * The contract that a tool declares, for the drift matchers: its description, its hints and its output's keys. As in
 * the MCP specification, a tool that is not read-only is destructive unless it says otherwise.
 */
export function contractFromMcpTool(tool: McpToolListing): ProbeContractContext {
  if (!isRecord(tool as unknown) || typeof tool.name !== 'string') {
    throw new TypeError(`contractFromMcpTool takes one tool from loadMcpTools, not ${describeValue(tool)}.`)
  }
  const readOnly = tool.annotations?.readOnlyHint === true
  return {
    description: tool.description || undefined,
    readOnly,
    destructive: !readOnly && tool.annotations?.destructiveHint !== false,
    systemRules: [],
    schemaKeys: Object.keys(tool.outputSchema?.properties ?? {}),
  }
}
