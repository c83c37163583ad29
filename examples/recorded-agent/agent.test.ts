import { AiFake } from 'expect-agent'
import { expect, test } from 'vitest'
import { answer } from './agent.js'

AiFake.record({ ignore: /\d{4}-\d\d-\d\d/ })

test('says how long a refund takes', async () => {
  const input = 'How long does a refund take?'
  await expect(await answer(input)).toMatchSemanticSnapshot({ input })
})
