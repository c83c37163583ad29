import { createServer } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'

const between = (prompt, tag) =>
  [...prompt.matchAll(new RegExp(`<${tag}>\\n([^]*?)\\n</${tag}>`, 'g'))].map((match) => match[1])

/**
 * A rule, not a model. Drift: the same numbers mean the same. Rubric: the output has the rubric's last word. Triggers:
 * the first capability whose description has the prompt's last word.
 */
export function ruleReply(prompt) {
  const lastWord = (text) => text.match(/\w+/g).at(-1)
  const [output] = between(prompt, 'output')
  if (prompt.includes('"verdicts"')) {
    const capabilities = between(prompt, 'capability').map((text) => /^name: (.*)\ndescription: ([^]*)/.exec(text))
    const pick = (text) => capabilities.find(([, , description]) => description.includes(lastWord(text)))?.[1] ?? null
    return JSON.stringify({ verdicts: between(prompt, 'prompt').map((text, index) => ({ index, name: pick(text) })) })
  }
  const [rubric] = between(prompt, 'rubric')
  if (rubric)
    return JSON.stringify({ score: output.includes(lastWord(rubric)) ? 0.9 : 0.1, reasoning: 'By its last word.' })
  const same = String(between(prompt, 'baseline')[0].match(/\d+/g)) === String(output.match(/\d+/g))
  return JSON.stringify({
    similarityScore: same ? 0.9 : 0.2,
    contractViolated: false,
    violations: [],
    reasoning: same ? 'Same numbers.' : 'A number changed.',
  })
}

/** A raw answer that streams the text four characters at a time, with padding and a count of tokens that vary. */
export function streamed(text) {
  let tokens = 0
  const event = (delta, finish_reason = null) =>
    `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }], obfuscation: delta.content, usage: { total_tokens: ++tokens } })}\n\n`
  const events = text.replace(/.{1,4}/g, (content) => event({ content })) + event({}, 'stop')
  return { headers: { 'content-type': 'text/event-stream' }, text: events }
}

/**
 * A loopback server that speaks OpenAI chat completions and Anthropic messages. Set `server.reply` to a function of
 * the prompt and request that returns the reply's text, or `{ status, headers, body }` for a raw answer.
 * `text` in the place of `body` is sent as it is.
 */
export async function startJudge({ delay = 0, reply = ruleReply } = {}) {
  let inFlight = 0
  const http = createServer(async (request, response) => {
    if (request.method === 'GET') return response.end(JSON.stringify(server.pages[request.url] ?? {}))
    const body = JSON.parse(Buffer.concat(await request.toArray()).toString())
    const { content } = body.messages?.at(-1) ?? { content: '' }
    const call = {
      url: request.url,
      headers: request.headers,
      body,
      prompt: typeof content === 'string' ? content : content.map(({ text }) => text).join(''),
      at: performance.now(),
    }
    server.calls.push(call)
    server.mostInFlight = Math.max(server.mostInFlight, ++inFlight)
    const [answer] = await Promise.all([Promise.resolve(server.reply(call.prompt, call)), sleep(server.delay)])
    inFlight--
    const raw =
      typeof answer === 'string' ? { body: (request.url.endsWith('/messages') ? message : completion)(answer) } : answer
    response
      .writeHead(raw.status ?? 200, { 'content-type': 'application/json', ...raw.headers })
      .end(raw.text ?? JSON.stringify(raw.body))
  })
  await new Promise((resolve) => http.listen(0, '127.0.0.1', resolve))
  const url = `http://127.0.0.1:${http.address().port}`
  const server = {
    url,
    delay,
    reply,
    calls: [],
    /** The JSON that a GET of each path gets. */
    pages: {},
    mostInFlight: 0,
    /** Points both SDKs here. */
    env: {
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: 'loopback-openai-key',
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'loopback-anthropic-key',
    },
    /** The calls since this was last asked. */
    take: () => server.calls.splice(0),
    close() {
      http.closeAllConnections()
      http.close()
    },
  }
  return server
}

export function completion(content, choice = {}) {
  const choices = [{ index: 0, message: { role: 'assistant', content }, finish_reason: 'stop', ...choice }]
  return {
    id: 'c',
    object: 'chat.completion',
    created: 0,
    model: 'm',
    choices,
    usage: { prompt_tokens: 7, completion_tokens: 3, total_tokens: 10 },
  }
}

export function message(text, fields = {}) {
  return {
    id: 'm',
    type: 'message',
    role: 'assistant',
    model: 'm',
    content: [{ type: 'text', text }],
    stop_reason: 'end_turn',
    usage: { input_tokens: 7, output_tokens: 3 },
    ...fields,
  }
}

export function refusal(status, text, headers) {
  return { status, headers, body: { error: { message: text } } }
}
