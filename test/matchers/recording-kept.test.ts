// Conversations that the provider keeps.
import { expect, test } from 'vitest'
import { PINS, post, REFRESH, withApp } from './support/app.js'
import { AiFake } from './support/harness.js'
import { CI } from './support/judges.js'

/** The provider answers with all that it holds of the conversation. */
async function withMemory() {
  const setup = await withApp(() => 'Fine')
  const kept = new Map()
  setup.server.reply = (_, { url, body }) => {
    const { input, items, conversation = /conversations\/(\w+)/.exec(url)?.[1], previous_response_id: last } = body
    const id = `id${kept.size}`
    const said = [...(kept.get(conversation ?? last) ?? []), ...(items ?? (input ? [input] : []))]
    kept.set(id, said).set(conversation ?? id, said)
    return { body: { id, output: [said.join(' ')] } }
  }
  return setup
}

const say = async (input, goesOn) => (await post('/responses', { input, ...goesOn })).output[0]

const WAYS = {
  async conversation(...texts) {
    const { id } = await post('/conversations', {})
    for (const text of texts) await say(text, { conversation: id })
    return { conversation: id }
  },
  'its first items': async (...items) => ({ conversation: (await post('/conversations', { items })).id }),
  async 'later items'(...items) {
    const { id } = await post('/conversations', {})
    for (const item of items) await post(`/conversations/${id}/items`, { items: [item] })
    return { conversation: id }
  },
  async responses(...texts) {
    const goesOn = {}
    for (const input of texts) goesOn.previous_response_id = (await post('/responses', { input, ...goesOn })).id
    return goesOn
  },
}
const eachWay = test.each(Object.keys(WAYS))

const talk =
  (way, texts, last = 'So?') =>
  async () => {
    AiFake.record({ ignore: /ord_\d+/ })
    expect(await say(last, await WAYS[way](...texts))).toBe([...texts, last].join(' '))
  }

eachWay('with %s, a turn that is dropped or edited is a change for those after it', async (way) => {
  const { project, live } = await withMemory()
  await live.pass(talk(way, ['Hi', 'Never refund']))
  await project.pass(talk(way, ['Hi', 'Never refund']), CI)
  for (const texts of [['Hi'], ['Hi', 'Always refund']])
    expect(await project.fail(talk(way, texts), CI)).toContain('no recording')
})

eachWay('with %s, tests that start alike each get their own answers and values', async (way) => {
  const { project, live } = await withMemory()
  const tests = (id) => ({
    ann: talk(way, [`Order ord_${id}1`, 'I am Ann']),
    bob: talk(way, [`Order ord_${id}2`, 'I am Bob']),
  })
  await live.pass(tests(17))
  await live.pass(tests(28), REFRESH)
  await project.pass(tests(39), CI)
  await project.pass({ bob: tests(40).bob }, CI)
})

eachWay('with %s, a new turn is not answered from what an earlier run said', async (way) => {
  const { project, server, live } = await withMemory()
  await live.pass(talk(way, ['password: Zx71kQp0']))
  const [calls, edited] = [server.calls.length, talk(way, ['password: Lm82aBc9'], 'And?')]
  expect(await live.fail(() => edited().catch(() => {}))).toContain('EXPECT_AGENT_MODE=refresh')
  expect(server.calls).toHaveLength(calls)
  await live.pass(edited, REFRESH)
  expect(project.read(PINS)).not.toMatch(/Zx71kQp0|Lm82aBc9/)
  await project.pass(talk(way, ['password: Qw93nBv1'], 'And?'), CI)
})

test('earlier turns count though `ignore` matches the id of their response', async () => {
  const { live } = await withMemory()
  const says = (name) => async () => {
    AiFake.record({ ignore: 'previous_response_id' })
    expect(await say('Who?', await WAYS.responses(`I am ${name}`))).toBe(`I am ${name} Who?`)
  }
  await live.pass({ ann: says('Ann'), bob: says('Bob') })
})

test("a conversation's metadata may be ignored", async () => {
  const { live } = await withMemory()
  await live.pass(async () => {
    AiFake.record({ ignore: 'metadata.run' })
    expect((await post('/conversations', { model: undefined, metadata: { run: 'a1' } })).id).toBe('id0')
  })
})

test('a new turn may follow a replayed response that hid nothing', async () => {
  const { live } = await withMemory()
  await live.pass(talk('responses', ['Hi']))
  expect((await live.pass(talk('responses', ['Hi'], 'And?'))).tally).toMatchObject({ appReplayed: 1, appRecorded: 1 })
})

test('renamed tests keep their conversations', async () => {
  const { project, live } = await withMemory()
  const tests = (block) =>
    Object.fromEntries(['Bob', 'Ann'].map((name) => [`${block} > as ${name}`, talk('conversation', [`I am ${name}`])]))
  await live.pass(tests('old'))
  await project.pass(tests('new'), CI)
})

test('each row of a rate opens a conversation of its own', async () => {
  const { project, live } = await withMemory()
  const holds = async (text) => (await say('So?', await WAYS.conversation(text))) === `${text} So?`
  const rows = () => (AiFake.record(), expect(['In Paris', 'In Rome']).toPassAtRate(holds, { min: 1 }))
  await live.pass(rows)
  await project.pass(rows, CI)
})

test('the turns of an earlier test count, and no new turn goes into a replayed conversation', async () => {
  const { project, live } = await withMemory()
  const tests = (city) => {
    let goesOn
    return {
      opens: async () => (AiFake.record(), (goesOn = await WAYS.conversation())),
      tells: () => (AiFake.record(), say(`In ${city}`, goesOn)),
      asks: () => (AiFake.record(), say('Where?', goesOn)),
    }
  }
  await live.pass(tests('Paris'))
  await project.pass(tests('Paris'), CI)
  expect((await live.run(tests('Rome'))).failed).toEqual([
    expect.stringMatching(/^tells: .*were replayed/),
    expect.stringMatching(/^asks: .*were replayed/),
  ])
})

eachWay("with %s, a secret from another test comes back as this run's", async (way) => {
  const { project, live } = await withMemory()
  const tests = (password) => {
    let goesOn
    return {
      gives: async () => (AiFake.record(), (goesOn = await WAYS[way](`password: ${password}`))),
      asks: async () => (AiFake.record(), expect(await say('So?', goesOn)).toBe(`password: ${password} So?`)),
    }
  }
  await live.pass(tests('Zx71kQp0'))
  expect(project.read(PINS)).not.toContain('Zx71kQp0')
  await project.pass(tests('Lm82aBc9'), CI)
})

test('an item that is only referred to may hold a secret of the run that recorded it', async () => {
  const { project, server, live } = await withApp(() => 'Fine')
  const items = new Map()
  server.reply = (_, { body }) => {
    const item = { id: `msg_${items.size}`, text: items.get(body.input[0].id) ?? body.input.split(' ')[1] }
    items.set(item.id, item.text)
    return { body: { id: `resp_${items.size}`, output: [item] } }
  }
  const run = (password, last) => async () => {
    AiFake.record()
    const { id } = await say(`password: ${password}`)
    expect((await say([{ type: 'item_reference', id }, last])).text).toBe(password)
  }
  await live.pass(run('Zx71kQp0', 'So?'))
  await project.pass(run('Lm82aBc9', 'So?'), CI)
  expect(await live.fail(() => run('Lm82aBc9', 'And?')().catch(() => {}))).toContain('EXPECT_AGENT_MODE=refresh')
  expect(project.read(PINS)).not.toContain('Zx71kQp0')
})
