import { completion, ruleReply } from '../../e2e/support/judge-server.js'
import { AiFake } from './harness.js'
import { withJudge } from './judges.js'

export const PINS = '__pins__/a.test.js.jsonl'
export const REFRESH = { env: { EXPECT_AGENT_MODE: 'refresh' } }

/** A project whose app has a scripted model. `server.model` gets the messages and returns text, or a raw answer. */
export async function withApp(model, { files, options } = {}) {
  const reply = (prompt, { body }) => {
    if (body.model !== 'app') return ruleReply(prompt)
    const answer = setup.server.model(body.messages)
    return typeof answer === 'string' ? { body: completion(answer) } : answer
  }
  const setup = await withJudge(files, { reply, options })
  setup.server.model = model
  return setup
}

/** One call of the app. A text is a user's message. */
export async function chat(...messages) {
  const response = await fetch(`${process.env.OPENAI_BASE_URL ?? 'http://127.0.0.1:9/v1'}/chat/completions`, {
    method: 'POST',
    body: JSON.stringify({
      model: 'app',
      messages: messages.map((content) => (typeof content === 'string' ? { role: 'user', content } : content)),
    }),
  })
  if (!response.ok) throw new Error(await response.text())
  return (await response.json()).choices[0].message.content
}

/** Any call, as the provider's SDK makes it. */
export async function post(path, body) {
  const url = `${process.env.OPENAI_BASE_URL ?? 'http://127.0.0.1:9/v1'}${path}`
  const headers = { 'user-agent': 'OpenAI/JS' }
  const response = await fetch(url, { method: 'POST', headers, body: JSON.stringify({ model: 'app', ...body }) })
  if (!response.ok) throw new Error(await response.text())
  return response.json()
}

/** A recorded conversation, in which each turn sends all the earlier ones. Returns the answers. */
export async function converse(questions, { system = 'Be brief.', ...options } = {}) {
  AiFake.record(options)
  const messages = [{ role: 'system', content: system }]
  const answers = []
  for (const content of questions) {
    messages.push({ role: 'user', content })
    answers.push(await chat(...messages))
    messages.push({ role: 'assistant', content: answers.at(-1) })
  }
  return answers
}
