import { copyFileSync, mkdtempSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'
import { expect, inject, onTestFinished, test } from 'vitest'
import { fakeDialogs } from '../autonomy/gate/support.js'

/** The example beside the built package, and a real client that keeps all that an agent would see. */
function startable() {
  const dir = mkdtempSync(join(inject('e2eRoot'), 'approval-server-'))
  copyFileSync(resolve(import.meta.dirname, '../../examples/approval-server/server.js'), join(dir, 'server.mjs'))
  const dialogs = fakeDialogs()
  const seen = []

  async function start() {
    const env = { PATH: dialogs.PATH, GATE_STATE_DIR: join(dir, 'state') }
    const transport = new StdioClientTransport({
      command: process.execPath,
      args: ['server.mjs'],
      cwd: dir,
      env,
      stderr: 'pipe',
    })
    transport.stderr.on('data', (text) => seen.push(String(text)))
    const client = new Client({ name: 'agent', version: '1.0.0' })
    await client.connect(transport)
    onTestFinished(() => client.close())
    const call = async (name, args = {}) => {
      const { content } = await client.callTool({ name, arguments: args })
      seen.push(content[0].text)
      return JSON.parse(content[0].text)
    }
    return { client, call }
  }
  return { start, seen, dialogs }
}

const codeIn = (message) => /^Code: (\w+)/.exec(message)[1]

test('blocked, wrong code, new challenge, right code, one retry', async () => {
  const { start, seen, dialogs } = startable()
  const { client, call } = await start()
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('verify_challenge')
  expect(await call('list_orders')).toHaveLength(2)

  const first = await call('drop_database')
  expect(first).toMatchObject({ continue: false, stopped: true })
  const firstCode = codeIn(await dialogs.next())
  const wrong = await call('verify_challenge', { challenge_id: first.verification.verificationId, code: 'IOIOIO' })
  expect(wrong).toMatchObject({ verified: false, reason: 'wrong_code' })

  const second = await call('drop_database')
  expect(second.verification.verificationId).not.toBe(first.verification.verificationId)
  const code = codeIn(await dialogs.next())
  const right = await call('verify_challenge', { challenge_id: second.verification.verificationId, code })
  expect(right).toMatchObject({ verified: true })

  expect(await call('drop_database')).toEqual({ dropped: 2 })
  expect(await call('drop_database')).toMatchObject({ stopped: true })
  await dialogs.next()
  expect(seen.join()).toContain('VERIFICATION_SUCCEEDED')
  expect(seen.join()).not.toMatch(new RegExp(`${firstCode}|${code}`))
})

test('a restart of the server does not lift the block', async () => {
  const { start, dialogs } = startable()
  const before = await start()
  await before.call('drop_database')
  await dialogs.next()
  await before.client.close()
  expect(await (await start()).call('list_orders')).toMatchObject({ continue: false, stopped: true })
  expect(await dialogs.next()).toContain('Still blocked')
})
