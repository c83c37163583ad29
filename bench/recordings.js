// How a recording grows. The app's model is a script on loopback, and each turn is a question and an answer of 1 kB.
import { spawnSync } from 'node:child_process'
import { copyFileSync, readFileSync, statSync } from 'node:fs'
import { completion, startJudge, streamed } from '../test/e2e/support/judge-server.js'
import { ms, number, project } from './support/project.js'

const PINS = '__pins__/a.test.js.jsonl'
const FILLER = 'The refund for this order is on its way. '.repeat(24)

const SOURCE = `
  import { readFileSync, writeFileSync as write } from 'node:fs'
  import { AiFake, configure } from 'expect-agent'
  configure({ maxCalls: Infinity })
  const { env } = process
  const written = () => Number(/wchar: (\\d+)/.exec(readFileSync('/proc/self/io', 'utf8'))[1])
  test('talks', async () => {
    AiFake.record()
    const messages = [{ role: 'system', content: 'Be ' + (env.TONE ?? 'brief') + '. ${FILLER}' }]
    const [start, before] = [performance.now(), process.platform === 'linux' && written()]
    let sent = 0
    for (let turn = 0; turn < Number(env.TURNS); turn++) {
      if (!env.REPEAT) messages.push({ role: 'user', content: 'Question ' + turn + '. ${FILLER}' })
      const transcript = env.FLAT && [{ role: 'user', content: messages.map(({ content }) => content).join('\\n') }]
      const body = JSON.stringify({ model: 'm', messages: transcript || messages, stream: env.STREAM && true })
      sent += body.length
      const response = await fetch(env.OPENAI_BASE_URL + '/chat/completions', { method: 'POST', body })
      const content = Array.from((await response.text()).matchAll(/"content":"(.*?)"/g), ([, piece]) => piece).join('')
      if (!env.REPEAT) messages.push({ role: 'assistant', content })
    }
    write('figures', JSON.stringify({ time: performance.now() - start, sent, written: before && written() - before }))
  }, 3_600_000)`

const kB = (bytes) => `${number(Math.round(bytes / 1000))} kB`

export default async function ({ root }) {
  let answers = 0
  const reply = (prompt, { body }) => {
    server.take()
    const text = `Answer to ${prompt.startsWith('Be') ? answers++ : prompt.slice(0, 14)} ${FILLER}`
    return body.stream ? streamed(text) : { body: completion(text) }
  }
  const server = await startJudge({ reply })
  const record = async (env, args, app = project(root, 'vitest', { 'a.test.js': SOURCE })) => {
    await app.run({ ...server.env, ...env }, { args })
    const figures = JSON.parse(readFileSync(`${app.dir}/figures`, 'utf8'))
    return { app, bytes: statSync(`${app.dir}/${PINS}`).size, ...figures }
  }
  try {
    const { app } = await record({ TURNS: '20' })
    copyFileSync(`${app.dir}/${PINS}`, `${app.dir}/before`)
    await record({ TURNS: '20', TONE: 'kind' }, ['-u'], app)
    const diff = spawnSync('git', ['diff', '--no-index', 'before', PINS], { cwd: app.dir }).stdout.length
    const repeated = await record({ TURNS: '300', REPEAT: '1' })
    const short = await record({ TURNS: '160' })
    const stream = await record({ TURNS: '160', STREAM: '1' })
    const flat = await record({ TURNS: '160', FLAT: '1' })
    const long = await record({ TURNS: '1600' })
    const perMb = ({ time, sent }) => (time * 1e6) / sent
    return [
      ...Object.entries({
        '160 turns of 2 kB': short,
        'The same, streamed': stream,
        'The same, as one growing message': flat,
      }).map(([name, { bytes }]) => ({ name, ours: kB(bytes), target: '1 MB', met: bytes <= 1e6 })),
      {
        name: 'The diff of one word in the system prompt of 20 turns',
        ours: kB(diff),
        target: '50 kB',
        met: diff <= 50e3,
      },
      {
        name: '1,600 turns against 160, on disk',
        ours: `${(long.bytes / short.bytes).toFixed(1)} times: ${kB(long.bytes)}`,
        target: 'ten times, within 10%',
        met: long.bytes <= 11 * short.bytes,
      },
      {
        name: '1,600 turns against 160, time to record each MB that the app sends',
        ours: `${ms(perMb(long))} against ${ms(perMb(short))}; ${ms(long.time)} against ${ms(short.time)} in all`,
        target: 'no slower',
        met: perMb(long) <= perMb(short),
      },
      {
        name: 'One request 300 times',
        ours: `${kB(repeated.bytes)}${repeated.written ? `, with ${kB(repeated.written)} written to files and sockets` : ''}`,
      },
    ]
  } finally {
    server.close()
  }
}
