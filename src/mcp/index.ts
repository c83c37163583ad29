export { contractFromMcpTool } from './contract.js'
export { loadMcpTools } from './load.js'
export type * from './types.js'
