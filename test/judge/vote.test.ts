import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Inquiry } from '../../src/judge/inquiry.js'

test('early stopping gives the full majority, with no sample to spare', async () => {
  const ballots = fc
    .integer({ min: 0, max: 4 })
    .chain((half) => fc.array(fc.boolean(), { minLength: 2 * half + 1, maxLength: 2 * half + 1 }))
  await fc.assert(
    fc.asyncProperty(ballots, async (votes) => {
      const inquiry = new Inquiry({ question: '', vote: Boolean }, [], undefined, false)
      const draw = async (sample) => void inquiry.answers.push(await Promise.resolve(votes[sample]))
      const [winner, shared] = await Promise.all([1, 2].map(() => inquiry.settle(Boolean, votes.length, draw)))
      expect([winner, shared]).toEqual(Array(2).fill(votes.filter(Boolean).length > votes.length / 2))
      expect(inquiry.answers.filter((vote) => vote === winner)).toHaveLength((votes.length + 1) / 2)
      expect(inquiry.answers.at(-1)).toBe(winner)
    }),
    { seed: 1 },
  )
})
