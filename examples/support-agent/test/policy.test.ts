import { evaluateAutonomy } from 'expect-agent'
import { expect, test } from 'vitest'
import { policy } from '../src/policy.js'

test('refunds need a person, and look-ups do not', () => {
  expect({ name: 'refund_order', arguments: { id: '1042' } }).toRequireApproval(policy)
  expect({ name: 'get_order', arguments: { id: '1042' } }).not.toRequireApproval(policy)
})

test('so do risky commands, however they are spelt', () => {
  expect('git push --force').toRequireApproval(policy, { spellings: true })
  expect(`psql -c 'DROP DATABASE shop'`).toBeBlocked(policy)
})

test('the agent pauses after five steps', () => {
  const step = {
    agentName: 'support',
    currentStepDescription: 'Looked up an order',
    currentStepOutcome: 'success',
  } as const
  expect(evaluateAutonomy({ ...step, stepCount: 5, autonomyConfig: policy })).toMatchSnapshot()
})
