import { expect, test } from 'vitest'
import { summaryLine } from '../../src/report/summary.js'
import { run } from './runs.js'

const line = (...tallies) => summaryLine(tallies.map((tally) => run([], { tally })))
const ZEROS = '0 replayed, 0 judged live, 0 scripted, 0 not run'

test('is silent when there is nothing to say', () => {
  expect(line()).toBeUndefined()
  expect(line({}, {})).toBeUndefined()
})

test('adds up the files', () => {
  expect(line({ replayed: 10, live: 3 }, { replayed: 2, scripted: 4 })).toBe(
    '12 replayed, 3 judged live, 4 scripted, 0 not run',
  )
})

test.each([
  [{ calls: 1 }, '1 call'],
  [{ calls: 3, tokens: 2310 }, '3 calls, 2310 tokens'],
  [{ appReplayed: 2, appRecorded: 1 }, '2 app calls replayed, 1 app call recorded'],
  [{ unusedPins: 1 }, '1 unused pin (-u removes it)'],
  [{ calls: 2, unusedPins: 2, removedPins: 5 }, '2 calls; 2 unused pins (-u removes them), 5 pins removed'],
])('follows the verdicts with %o', (tally, rest) => {
  expect(line(tally)).toBe(`${ZEROS}; ${rest}`)
})

test('speaks when all there is was not run', () => {
  expect(line({ notRun: 2 })).toBe('0 replayed, 0 judged live, 0 scripted, 2 not run')
})
