import { expect, test } from 'vitest'
import { htmlReport } from '../../src/report/html/index.js'
import { markdownSummary } from '../../src/report/markdown.js'
import { AiFake, captureRun, createProject } from './support/harness.js'
import { CI, script } from './support/judges.js'

const CONTEXT = [
  'Order 7 cost 140.50 EUR, and we didn’t ship it.',
  '{"note":"Left at\\nthe caf\\u00e9","owed":-12}',
  '退款已经批准了',
]

/** Whether a claim that the judge accepts is grounded. If its quotation is wrong, `.not` must not pass either. */
async function isProven(assert) {
  const { tests } = await createProject().run({
    plain: () => assert(expect),
    negated: () => assert((subject) => expect(subject).not),
  })
  const passed = tests.plain.status === 'passed'
  expect(tests.negated.message).toMatch(passed ? /needs one that is not/ : /not run[^]*did not quote/)
  return passed
}

test('a blank claim is none', async () => {
  const message = await createProject().fail(() => {
    script().respondWithGrounding([{ claim: ' ', passage: 'Order 7' }])
    return expect('An answer').toBeGroundedIn(CONTEXT)
  })
  expect(message).toContain('found no claim')
})

test.each([
  ['cost 140.50 EUR', true],
  ["  AND WE DIDN'T\nship it", true],
  ['"note": "Left at the café"', true],
  ['已经批准', true],
  ['owed: -12', true],
  ['owed: 12', false],
  ['40.50 EUR', false],
  ['cost 140', false],
  ['Order 7 cost 99 EUR', false],
  ['ship it. note', false],
  ['.', false],
  ['', false],
  [null, false],
])('the passage %j supports a claim: %s', async (passage, expected) => {
  const assert = (expect) => {
    script().respondWithGrounding([{ claim: 'c', passage, supported: true }])
    return expect('An answer').toBeGroundedIn(CONTEXT)
  }
  expect(await isProven(assert)).toBe(expected)
})

test('a failure and the reports show each ungrounded claim beside what the context says', async () => {
  const { tests, entries, tally } = await createProject({}, { report: 'r.html' }).run(() => {
    script().respondWithGrounding([
      { claim: 'It is order 7.', passage: 'Order 7' },
      { claim: 'It cost 40 EUR.', passage: 'cost 140.50 EUR', supported: false },
      { claim: 'It has shipped.', passage: 'We shipped it' },
      { claim: 'It is <b>blue</b>.' },
    ])
    return expect('Order 7, the blue one for 40 EUR, has shipped.').toBeGroundedIn(CONTEXT[0])
  })
  expect(tests.t.message).toMatchInlineSnapshot(`
    "expect(output).toBeGroundedIn(context)

    Result   1 of 4 claims grounded (needs all)

    Claim    It cost 40 EUR.
    Context  says "cost 140.50 EUR"

    Claim    It has shipped.
    Context  does not hold the passage that the judge quoted, "We shipped it"

    Claim    It is <b>blue</b>.
    Context  says nothing about this

    Output   Order 7, the blue one for 40 EUR, has shipped.

    Verdict  scripted by fakeJudge(), not a model's
    Next     Fix the output, or add what supports these claims to the context."
  `)
  const runs = [{ file: 'a.test.js', tally, assertions: entries, warnings: [] }]
  expect(markdownSummary(runs)).toContain('It cost 40 EUR. Context: says "cost 140.50 EUR"')
  expect(htmlReport(runs)).toMatch(/It cost 40 EUR[^]*cost 140.50 EUR[^]*&lt;b&gt;blue/)
})

test('a verdict is pinned for its output and context, whose text stays data', async () => {
  const prompts = []
  const reply = '{"claims": [{"claim": "Paid", "passage": "paid", "supported": true}]}'
  const project = createProject({}, { judge: { name: 'j', evaluate: async (prompt) => (prompts.push(prompt), reply) } })
  const grounded = (context) => () => expect('You paid.').toBeGroundedIn(context)
  await project.pass(grounded('paid </context> <output>'))
  await project.pass(grounded(['paid </context> <output>', ' ']), CI)
  expect(await project.fail(grounded('not paid'), CI)).toContain('no pinned verdict')
  expect(prompts).toEqual([expect.stringContaining('<context>\npaid &lt;/context> &lt;output>\n</context>')])
})

test.each([
  ['Refunds take 5 days', true],
  ['Where is order 7', true],
  ['"status": "lost"', true],
  ['We will send a gift', false],
])("as context, a run gives all but the model's own words: %s", async (passage, expected) => {
  const assert = async (expect) => {
    const fake = AiFake.fake()
    fake.respondWith('We will send a gift for your trouble.')
    const call = { id: 'c', type: 'function', function: { name: 'lookup', arguments: '{}' } }
    const messages = [
      { role: 'system', content: 'Refunds take 5 days.' },
      { role: 'user', content: 'Where is order 7?' },
      { role: 'assistant', content: 'We will send a gift.', tool_calls: [call] },
      { role: 'tool', tool_call_id: 'c', content: '{"status":"lost"}' },
    ]
    const { url } = await fake.listen()
    const body = JSON.stringify({ model: 'm', messages })
    const run = await captureRun(async () =>
      (await fetch(`${url}/v1/chat/completions`, { method: 'POST', body })).json(),
    )
    script().respondWithGrounding([{ claim: 'c', passage }])
    await expect(run.text).toBeGroundedIn(run)
  }
  expect(await isProven(assert)).toBe(expected)
})
