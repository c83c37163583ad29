import { expect, test } from 'vitest'
import { htmlReport } from '../../src/report/html/index.js'
import { loopback } from './loopback.js'
import { page } from './page.js'
import { approval, assertion, bigEval, drift, everywhere, hostile, probe, run, times } from './runs.js'

const server = loopback()

test('puts failures first and open, then what was not run', () => {
  const { texts } = page(run(['held', 'not-run', 'failed'].map((outcome) => assertion({ outcome, test: outcome }))))
  expect(texts('h1')).toEqual(['1 failed, 1 not run, 1 held'])
  expect(texts('.entry > summary > b')).toEqual(['failed', 'not-run', 'held'])
  expect(texts('.entry[open] > summary > b')).toEqual(['failed', 'not-run'])
})

test('does not look like a pass when it is empty', () => {
  expect(page().texts('h1')).toEqual(['No assertions were made'])
})

test('is the same whichever file finished first', () => {
  const [a, b] = ['a', 'b'].map((file) => run([drift()], { file, warnings: [file] }))
  expect(htmlReport([a, b])).toBe(htmlReport([b, a]))
})

test('shows each source, and labels only the scripted ones', () => {
  const sources = [
    "scripted by fakeJudge(), not a model's",
    'openai:m, replayed from __pins__/scripted.test.ts.jsonl',
    'openai:m, judged live; scripted',
  ]
  const { all } = page(run(sources.map((source) => assertion({ source }))))
  for (const [index, entry] of all('.entry').entries()) expect(entry.textContent).toContain(sources[index])
  expect(all('.entry').map((entry) => entry.querySelector('summary .scripted') !== null)).toEqual([true, false, true])
})

test('shows rubrics, the failed first, without rounding a miss up to the threshold', () => {
  const rubrics = [
    { rubric: 'Polite', ok: true, score: 0.9, reasoning: 'It is.' },
    { rubric: 'Short', ok: false, score: 0.699, reasoning: 'Too long.' },
  ]
  const { texts } = page(run([assertion({ detail: { kind: 'rubric', needs: 0.7, output: 'Dear Ana', rubrics } })]))
  expect(texts('.item:first-child td')).toEqual(['failed', 'Short', '0.699 threshold 0.7', 'Too long.'])
  expect(texts('pre')).toEqual(['Dear Ana'])
})

test('shows the rule of each decision, and the spellings that slipped', () => {
  const asked = { ok: true, outcome: 'approval', reason: 'Asked.', rule: 'ask' }
  const spellingOf = 'git push --force'
  const slipped = { action: 'git push -f', spellingOf, ok: false, outcome: 'auto', reason: 'Allowed.', rule: 'allow' }
  const { texts } = page(
    run([
      approval([{ action: spellingOf, ...asked }, { action: 'env git push --force', spellingOf, ...asked }, slipped]),
    ]),
  )
  expect(texts('h4')).toEqual(['1 spelling slipped through'])
  expect(texts('h4 + div td')).toEqual([
    'git push -f spelling of git push --force',
    'runs unasked',
    'allow',
    'Allowed.',
  ])
  expect(texts('.fold > summary')).toEqual(['1 spelling held'])
})

test('hostile text adds no element and no attribute', () => {
  const shapes = ({ all }) => new Set(all('*').map((node) => [node.tagName, ...node.getAttributeNames()].join()))
  const plain = shapes(page(everywhere('plain')))
  for (const text of hostile(server.url)) {
    const shown = page(everywhere(text))
    expect([...shapes(shown)].filter((shape) => !plain.has(shape))).toEqual([])
    expect(shown.all('script, style')).toHaveLength(2)
    expect(shown.texts('.entry b')[0]).toBe(text.replaceAll('\r', '\n'))
  }
})

test('spells out characters that hide or reorder text', () => {
  expect(page(run([assertion({ test: 'a\u202Eb\u001B[0m' })])).texts('.entry b')).toEqual(['a\\u202eb\\u001b[0m'])
})

test('lists all of 10,000 assertions, keeps the details of failures, and says what it left out', () => {
  const html = htmlReport([
    run([...times(10_000, () => drift([probe({ ok: true })])), drift([probe({ reasoning: 'Last.' })])]),
  ])
  expect(html.match(/class="entry /g)).toHaveLength(10_001)
  expect(html.includes('Last.')).toBe(true)
  expect(html.match(/the details of (\d+) assertions/)[1]).toBe(String(html.match(/>Details left out/g).length))
  expect(html.length).toBeLessThan(8_000_000)
})

test('leaves nothing out of 500 probes or 1,000 cases', () => {
  const html = htmlReport([run([drift(times(500, (n) => probe({ ok: n > 9 }))), bigEval(100, 10)])])
  expect(html.match(/class="diff"/g)).toHaveLength(500)
  expect(html.match(/Prompt \d+ for/g)).toHaveLength(1000)
  expect(html.length).toBeLessThan(1_000_000)
})
