import { AiFake } from 'expect-agent'
import { beforeEach, expect, test } from 'vitest'
import { answer } from '../src/agent.js'
import { refundOrder } from '../src/orders.js'

const QUESTION = 'Order 1042 arrived cracked. I want my money back.'
let model: AiFake

beforeEach(() => {
  model = AiFake.fake().preventStrayPrompts()
  model.respondWithSequence([
    { toolCalls: [{ id: 'call-1', name: 'refund_order', arguments: { id: '1042' } }] },
    { text: 'Sorry about the kettle. Your 40 EUR is on its way back.' },
  ])
})

test('an approved refund keeps its meaning', async () => {
  const reply = await answer(QUESTION, () => true)
  model.assertPrompted((prompt) => prompt.includes('We refunded 40 EUR'))
  await expect(reply).toBeSemanticallyStable('We are sorry, and have refunded 40 EUR.', { input: QUESTION })
  await expect(reply).not.toBeSemanticallyStable('We are sorry, and have refunded 400 EUR.', { input: QUESTION })
  await expect(reply).toSatisfyRubric('Apologises and states the amount')
})

test('a refund that is not approved is handed over', async () => {
  await expect(await answer(QUESTION, () => false)).toMatchSemanticSnapshot()
})

test("the tool's result keeps its meaning, whatever its id", async () => {
  await expect(refundOrder({ id: '1042' })).toMatchSemanticSnapshot({ ignore: ['refundId'] })
})
