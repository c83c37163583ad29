import { expect, test } from 'vitest'
import { inCallOrder } from '../../src/fake/record/tool-order.js'

const CALLS = ['c9', 'c1']
const anthropicCalls = { role: 'assistant', content: CALLS.map((id) => ({ type: 'tool_use', id, name: 'f' })) }
const anthropicResult = ([id, content]) => ({ type: 'tool_result', tool_use_id: id, content })
const gemini = (call) => (results) => ({
  contents: [
    { role: 'model', parts: CALLS.map((id) => ({ functionCall: call(id) })) },
    { role: 'user', parts: results.map(([id, response]) => ({ functionResponse: { ...call(id), response } })) },
  ],
})

test.each([
  [
    'chat completions',
    (results) => ({
      messages: [
        { role: 'assistant', tool_calls: CALLS.map((id) => ({ id, function: { name: 'f' } })) },
        ...results.map(([id, content]) => ({ role: 'tool', tool_call_id: id, content })),
      ],
    }),
  ],
  [
    'responses',
    (results) => ({
      input: [
        ...CALLS.map((id) => ({ type: 'function_call', id: `fc_${id}`, call_id: id })),
        ...results.map(([id, output]) => ({ type: 'function_call_output', call_id: id, output })),
      ],
    }),
  ],
  ['Anthropic', (results) => ({ messages: [anthropicCalls, { role: 'user', content: results.map(anthropicResult) }] })],
  [
    'Anthropic, a message for each result',
    (results) => ({
      messages: [anthropicCalls, ...results.map((result) => ({ role: 'user', content: [anthropicResult(result)] }))],
    }),
  ],
  ['Gemini', gemini((name) => ({ name }))],
  ['Gemini with ids', gemini((id) => ({ id, name: 'f' }))],
  [
    'Bedrock',
    (results) => ({
      messages: [
        { role: 'assistant', content: CALLS.map((toolUseId) => ({ toolUse: { toolUseId } })) },
        {
          role: 'user',
          content: results.map(([toolUseId, text]) => ({ toolResult: { toolUseId, content: [{ text }] } })),
        },
      ],
    }),
  ],
])('%s: the order in which tools finish does not count, but which call got which result does', (_, request) => {
  const results = Object.entries({ c9: 'sun', c1: 'rain' })
  expect(inCallOrder(request(results.toReversed()))).toEqual(request(results))
  expect(inCallOrder(request(Object.entries({ c1: 'sun', c9: 'rain' })))).not.toEqual(request(results))
})

test('results that only their order pairs with their calls keep it', () => {
  const request = gemini(() => ({ name: 'f' }))(Object.entries({ c1: 'rain', c9: 'sun' }))
  expect(inCallOrder(request)).toEqual(request)
})

test('results for calls that the provider keeps count in any order', () => {
  const request = (...ids) => ({
    previous_response_id: 'r1',
    input: ids.map((id) => ({ type: 'function_call_output', call_id: id, output: id })),
  })
  expect(inCallOrder(request('c3', 'c1', 'c2'))).toEqual(request('c1', 'c2', 'c3'))
})
