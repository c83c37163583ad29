import { mainGlobal } from '../../core/node.js'
import { sharedByProcess } from '../../core/shared.js'
import { coverHttp2 } from './http2.js'
import { type Installed, servedOrigins } from './installed.js'
import { coverNodeHttp } from './node-http.js'
import type { Find } from './transport.js'
import { coverUndici } from './undici.js'

export { lateResponder, markWork } from './late-calls.js'
export { ownerlessResponder } from './refusers.js'

/**
 * Covers the ways to send a request other than the global `fetch`. Node's modules are shared by all the test files of
 * a process, and a call can outlive its file, so they are wrapped once, for good, and ask the latest file to make a fake.
 */
export function coverTransports(inForce: () => Installed | undefined): void {
  const transports = sharedByProcess('transports', () => {
    const latest = { find: (() => undefined) as Find }
    const find: Find = (url) => latest.find(url)
    coverHttp2(find)
    return { latest, coverAgents: coverNodeHttp(find), coverDispatchers: coverUndici(find) }
  })
  const served = servedOrigins()
  transports.latest.find = (url) => (served.has(url.split('/', 3).join('/')) ? undefined : inForce())
  transports.coverAgents()
  // Under jest, the undici package keeps its dispatcher in the sandbox.
  for (const realm of [mainGlobal(), globalThis]) transports.coverDispatchers(realm)
}
