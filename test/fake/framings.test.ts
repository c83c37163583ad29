import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { framingOf } from '../../src/fake/wire/framings.js'

const payload = fc.record({ text: fc.string({ unit: 'grapheme' }) })
const event = fc.tuple(fc.stringMatching(/^[a-z]{1,20}$/), payload).map(([type, data]) => ({ [type]: data }))

test.each(['application/x-ndjson', 'application/vnd.amazon.eventstream'])(
  '%s reads back what it wrote, and a cut stream as its whole events or as broken',
  async (type) => {
    const framing = framingOf(type)
    const property = fc.property(fc.array(event, { minLength: 1 }), fc.nat(), (events, at) => {
      const bytes = Buffer.concat(Array.from(framing.write(events).body, (frame) => Buffer.from(frame)))
      expect(framing.read(bytes)).toEqual(events)
      const cut = framing.read(bytes.subarray(0, at % bytes.length)) ?? []
      expect(cut).toEqual(events.slice(0, cut.length))
    })
    await fc.assert(property, { seed: 1 })
  },
)

test.each(['{"delta":{"text":"Hi"}}', '{ "spaced": 1 }', 'Hi'])(
  "Bedrock's chunk of %s is read as what it says",
  (said) => {
    const { read, write } = framingOf('application/vnd.amazon.eventstream')
    const bytesOf = (events) => Buffer.concat([...(write(events).body as Iterable<Buffer>)])
    const bytes = Buffer.from(said).toString('base64')
    const events = read(bytesOf([{ chunk: { bytes, p: 'abc' } }]))
    expect(JSON.stringify(events)).toMatch(/Hi|spaced/)
    expect(bytesOf(events)).toEqual(bytesOf([{ chunk: { bytes } }]))
  },
)
