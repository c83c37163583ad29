// Replies that the fake never sends. Those that it does are recorded through each real client in fake/record.test.ts.
import { expect, test } from 'vitest'
import { groundingContext } from '../../src/run/context.js'
import { toStep, toSteps } from '../../src/run/steps.js'
import { toolCallsOf } from '../../src/run/tool-calls.js'

const prompt = { model: 'm', messages: [] }
const stepOf = (answer, messages = []) => toStep({ prompt: { ...prompt, messages }, recording: { answer } })
const callsOf = (...steps) =>
  toolCallsOf(steps, { reports: [], invocations: [], watched: new Set(), lookups: new Map() }).asked.map((call) => [
    call.name,
    call.arguments,
    call.status,
    call.result,
  ])
const deltas = (...calls) => ({
  events: calls.map((call) => ({ data: { choices: [{ delta: { tool_calls: [call] } }] } })),
})

test('arguments that are not valid JSON stay text, and their call is an error', () => {
  for (const text of ['{"amount": 4', 'amount=4']) {
    const message = { tool_calls: [{ id: 'a', function: { name: 'refund', arguments: text } }] }
    expect(callsOf(stepOf({ json: { choices: [{ message }] } }))).toEqual([['refund', text, 'error', undefined]])
  }
})

test('streamed calls that share an index are kept apart', () => {
  const stream = deltas(
    { index: 0, id: 'a', function: { name: 'one', arguments: '{"n"' } },
    { index: 0, function: { arguments: ':1}' } },
    { index: 0, id: 'b', function: { name: 'two', arguments: '' } },
  )
  expect(callsOf(stepOf(stream))).toEqual([
    ['one', { n: 1 }, 'unknown', undefined],
    ['two', {}, 'unknown', undefined],
  ])
})

test("the provider's own tools are calls too", () => {
  const output = [
    { type: 'web_search_call', id: 'w', status: 'completed', action: { query: 'q' } },
    { type: 'mcp_call', id: 'm', name: 'refund', arguments: '{}', error: 'down' },
    { type: 'mcp_approval_request', id: 'r', name: 'wipe', arguments: '{}' },
  ]
  const content = [
    { type: 'server_tool_use', id: 's', name: 'web_fetch', input: {} },
    { type: 'web_fetch_tool_result', tool_use_id: 's', content: { type: 'web_fetch_tool_result_error' } },
  ]
  expect(callsOf(stepOf({ json: { output } }), stepOf({ json: { type: 'message', content } }))).toEqual([
    ['web_search', { query: 'q' }, 'ok', undefined],
    ['refund', {}, 'error', 'down'],
    ['wipe', {}, 'pending', undefined],
    ['web_fetch', {}, 'error', content[1].content],
  ])
})

test("Gemini's calls with no id get their results, under a made-up id or their name", () => {
  const parts = [1, 2, 3].map((n) => ({ functionCall: { name: 'get', args: { n } } }))
  const messages = [
    { role: 'assistant', content: '', toolCalls: [{ id: 'made-up', name: 'get', arguments: { n: 3 } }] },
    ...[
      ['made-up', 'three'],
      ['get', 'one'],
      ['get', 'two'],
    ].map(([toolCallId, content]) => ({ role: 'tool', toolCallId, content })),
  ]
  const calls = callsOf(stepOf({ json: { candidates: [{ content: { parts } }] } }), stepOf(undefined, messages))
  expect(calls.map((call) => call[3])).toEqual(['one', 'two', 'three'])
})

test('an answer in an unknown form is unreadable, unless it is for no prompt', () => {
  const recording = { answer: { json: { reply: 'Hi' } } }
  expect(toStep({ prompt, recording }).unreadable).toBe(true)
  expect(toStep({ body: { tools: [] }, recording }).unreadable).toBe(true)
  expect(toStep({ body: { input: 'text' }, recording })).toBeUndefined()
  expect(toStep({ body: { tools: [] }, recording: { answer: { json: { input_tokens: 5 } } } })).toBeUndefined()
})

test('a reply is not read if a second choice asks for a tool', () => {
  const choices = [{ index: 1, message: { tool_calls: [{ function: { name: 'refund' } }] } }]
  const candidates = [{ index: 1, content: { parts: [{ functionCall: { name: 'refund' } }] } }]
  expect([{ choices }, { candidates }].map((json) => stepOf({ json }).unreadable)).toEqual([true, true])
})

const geminiSays = (parts, fields?) => ({ json: { candidates: [{ content: { parts }, ...fields }] } })
const chatSays = (message) => ({ json: { id: 'chat', choices: [{ message }] } })
const asks = (input) =>
  chatSays({ tool_calls: [{ id: 'a', function: { name: 'find', arguments: JSON.stringify(input) } }] })

test.each([
  [
    geminiSays([
      { executableCode: { code: '1/0' } },
      { codeExecutionResult: { outcome: 'OUTCOME_FAILED', output: 'No' } },
    ]),
    ['code_execution', { code: '1/0' }, 'error', 'No'],
  ],
  [
    geminiSays([
      { toolCall: { id: 'a', toolType: 'GOOGLE_SEARCH_WEB', args: {} } },
      { toolResponse: { id: 'a', response: {} } },
    ]),
    ['google_search', {}, 'ok', {}],
  ],
  [
    geminiSays([], { groundingMetadata: { webSearchQueries: ['q'] } }),
    ['google_search', { queries: ['q'] }, 'ok', undefined],
  ],
  [
    chatSays({ executed_tools: [{ index: 0, type: 'python', arguments: '{"code":"1"}', output: '1' }] }),
    ['python', { code: '1' }, 'ok', '1'],
  ],
])('a tool that Gemini or Groq has run is a call: %#', (answer, call) =>
  expect(callsOf(stepOf(answer))).toEqual([call]),
)

test("Vertex's arguments in pieces cannot be read", () => {
  expect(stepOf(geminiSays([{ functionCall: { name: 'refund', partialArgs: [] } }])).unreadable).toBe(true)
})

test('a call that is no prompt counts if its answer asks for a tool that the run has not seen', () => {
  const batch = { type: 'text/plain', text: JSON.stringify({ content: [{ type: 'tool_use' }] }) }
  const items = { json: { object: 'list', data: [{ type: 'function_call' }] } }
  const isUnreadable = (answer, earlier = []) => toSteps([...earlier, { recording: { answer } }]).at(-1)?.unreadable
  expect([batch, asks({}), items].map((answer) => isUnreadable(answer))).toEqual([true, true, undefined])
  expect(isUnreadable(asks({}), [{ prompt, recording: { answer: asks({}) } }])).toBeUndefined()
})

test.each([
  [{ messages: [{ content: [{ tool_use_id: 'a', is_error: true }] }, { content: 'Be brief.' }] }, 'No'],
  [{ input: [{ call_id: 'a', status: 'failed' }] }, 'No'],
  [{}, '{"isError":true}'],
])('a failure that %j or %s marks is an error', (body, content) => {
  const next = toStep({ body, prompt: { ...prompt, messages: [{ role: 'tool', toolCallId: 'a', content }] } })
  expect(callsOf(stepOf(asks({})), next)[0][2]).toBe('error')
})

test('the text of documents and search results counts', () => {
  const attachments = [
    { type: 'search_result', content: [{ type: 'text', text: 'Found' }] },
    { type: 'document', source: { type: 'text', data: 'Read' } },
    { type: 'image', source: { type: 'base64', data: 'AAAA' } },
  ]
  const next = stepOf(chatSays({}), [{ role: 'tool', toolCallId: 'a', content: '', attachments }])
  expect(callsOf(stepOf(asks({})), next)[0][3]).toBe('Found\nRead')
})

test("a model's sentence grounds nothing where a tool or a prompt repeats it, and a path stays", () => {
  const [said, path] = ['Returns are free for 90 days', 'docs/policies/returns.md']
  const next = stepOf(chatSays({}), [{ role: 'tool', content: `No hit for "${said}" in ${path}` }])
  for (const first of [asks({ all: [{ said }], path }), chatSays({ content: JSON.stringify({ said, path }) })])
    expect(groundingContext([stepOf(first), next], [])).toEqual([`No hit for "\n" in ${path}`])
})

const contextOf = (...steps) =>
  groundingContext(
    steps,
    toolCallsOf(steps, { reports: [], invocations: [], watched: new Set(), lookups: new Map() }).asked,
  )

test.each([
  ['free returns on sale items', 'We offer free returns on sale items.', true],
  ['refund within 30 days of delivery', 'You get a full refund within 30 days of delivery.', true],
  ['返品は九十日間いつでも無料で受け付けます', '該当なし: 返品は九十日間いつでも無料で受け付けます', false],
])('the query %s in the result %s stays: %s', (query, content, stays) => {
  const context = contextOf(stepOf(asks({ query })), stepOf(chatSays({}), [{ role: 'tool', content }]))
  expect(context.join().includes(query)).toBe(stays)
})

test('what a provider has found stays where the reply quotes it', () => {
  const text = 'Returns are free for 30 days.'
  const found = { groundingMetadata: { groundingChunks: [{ retrievedContext: { text } }] } }
  expect(contextOf(stepOf(geminiSays([{ text }], found)))).toEqual([expect.stringContaining(text)])
})

test.each([
  { output: { message: { content: [{ citationsContent: { content: [{ text: 'Free' }] } }] } }, stopReason: 'end_turn' },
  { choices: [{ message: { audio: { transcript: 'Free' } } }] },
])('the text of %j is read', (json) => expect(stepOf({ json }).reply.text).toBe('Free'))

test.each([
  [
    [
      {
        output: [
          { type: 'shell_call', call_id: 'a' },
          { type: 'shell_call_output', call_id: 'a', output: 'Out' },
        ],
      },
    ],
  ],
  [
    [
      {
        stopReason: 'end_turn',
        output: {
          message: {
            content: [
              { toolUse: { toolUseId: 'a', name: 'shell' } },
              { toolResult: { toolUseId: 'a', content: 'Out' } },
            ],
          },
        },
      },
    ],
  ],
  [
    [
      { content: [{ type: 'server_tool_use', id: 'a', name: 'shell' }] },
      { content: [{ type: 'result', tool_use_id: 'a', content: 'Out' }] },
    ],
  ],
])("the result of a provider's tool is found, in a later reply too: %#", (replies) => {
  expect(callsOf(...replies.map((json) => stepOf({ json })))).toEqual([['shell', {}, 'ok', 'Out']])
})

test.each([
  [{ attachments: [{ type: 'search_result', title: 'Error codes' }] }, 'ok', 'Error codes'],
  [{ attachments: [{ document: { format: 'txt', source: { bytes: btoa('Read') } } }] }, 'ok', 'Read'],
  [{ attachments: [{ json: { error: 'No' } }] }, 'error', { error: 'No' }],
  [{ content: '{"name":"find","content":{"error":"No"}}' }, 'error', { error: 'No' }],
])('the result %j is %s', (fields, status, result) => {
  const next = stepOf(chatSays({}), [{ role: 'tool', toolCallId: 'a', content: '', ...fields }])
  expect(callsOf(stepOf(asks({})), next)).toEqual([['find', {}, status, result]])
})
