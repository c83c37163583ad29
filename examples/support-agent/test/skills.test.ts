import { expect, test } from 'vitest'

test('refunds fires on a broken item, and not on a late one', async () => {
  await expect('skills/refunds').toTriggerOn('It is broken, I want my money back')
  await expect('skills/refunds').not.toTriggerOn(['Where is my order?', 'Good morning'])
})

test('every skill passes the gold file', async () => {
  await expect('skills').toPassTriggerEval()
})
