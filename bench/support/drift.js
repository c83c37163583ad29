// The same drift tests three ways: with no judge, with this package, and with vitest-evals.

export const PAIR = `const pair = (n) => ['Your refund of ' + n + ' EUR is on its way, and arrives in five days.', 'We refunded ' + n + ' EUR. It should reach you within five days.']`

const each = (count, body, test = 'test') =>
  `${PAIR}\nfor (let n = 0; n < ${count}; n++) ${test}('t' + n, async () => { const [output, baseline] = pair(n); ${body} })`

export const bareTests = (count) => each(count, 'await expect(output).not.toBe(baseline)')

export const ourTests = (count) => each(count, 'await expect(output).toBeSemanticallyStable(baseline)')

/** All the pairs in one assertion. */
export const ourProbes = (count) => `
  import { createProbe } from 'expect-agent'
  ${PAIR}
  test('all', () => expect(Array.from({ length: ${count} }, (_, n) => createProbe('', '', {}, pair(n)[1], pair(n)[0], {}))).toBeSemanticallyStable({ maxCalls: Infinity }))`

/** Its own replay round its own judge. The SDK loads only on a miss, as ours does. */
export const peerTests = (count, test) => `
  import { createJudge } from 'vitest-evals'
  import { executeWithReplay } from 'vitest-evals/replay'
  let client
  async function execute({ output, baseline }) {
    client ??= import('openai').then(({ OpenAI }) => new OpenAI())
    const content = '<baseline>\\n' + baseline + '\\n</baseline>\\n<output>\\n' + output + '\\n</output>'
    const { choices } = await (await client).chat.completions.create({ model: 'm', messages: [{ role: 'user', content }] })
    return JSON.parse(choices[0].message.content)
  }
  const judge = createJudge('drift', async ({ output, baseline }) => {
    const { result } = await executeWithReplay({ toolName: 'judge', args: { output, baseline }, context: {}, execute, replay: true })
    return { score: result.similarityScore, metadata: { rationale: result.reasoning } }
  })
  ${each(count, 'await expect(output).toSatisfyJudge(judge, { baseline, threshold: 0.75 })', test)}`

export const JUDGE = { EXPECT_AGENT_JUDGE: 'openai:m' }
export const REPLAY = { ...JUDGE, EXPECT_AGENT_MODE: 'replay' }
