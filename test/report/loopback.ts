import { once } from 'node:events'
import { createServer } from 'node:http'
import { afterAll, beforeAll } from 'vitest'

/** A server for the addresses in hostile text, which notes every request. It lasts for the test file. */
export function loopback() {
  const state = { url: '', requests: [] }
  const server = createServer((request, response) => {
    state.requests.push(request.url)
    response.end()
  })
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening')
    state.url = `http://127.0.0.1:${server.address().port}`
  })
  afterAll(() => void server.close())
  return state
}
