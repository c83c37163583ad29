import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseYaml } from '../../src/trigger/documents.js'
import { readFlat } from '../../src/trigger/skills/flat.js'

test('whatever the short cut reads, the YAML parser reads the same', () => {
  const unit = fc.oneof(
    fc.constantFrom('a', 'é', '7', 'null', "''"),
    fc.constantFrom(...' \t\n:#\'"\\-[]{},&*!|>%@`~?\u00A0\u2028\u0085'.split('')),
  )
  const quote = fc.constantFrom('', "'", '"')
  const key = fc.constantFrom('name', 'description', 'when_to_use', 'null', 'constructor')
  const line = fc.tuple(key, quote, fc.string({ unit, maxLength: 6 })).map(([k, q, text]) => `${k}: ${q}${text}${q}\n`)
  let read = 0
  const agrees = (lines) => {
    const flat = readFlat(lines.join(''))
    if (!flat) return
    read++
    expect(flat).toEqual(parseYaml(lines.join(''), 'SKILL.md'))
  }
  fc.assert(fc.property(fc.array(line, { minLength: 1, maxLength: 2 }), agrees), { seed: 1, numRuns: 20_000 })
  expect(read).toBeGreaterThan(2000)
})
