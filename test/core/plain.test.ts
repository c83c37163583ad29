import { runInNewContext } from 'node:vm'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { toPlain } from '../../src/core/plain.js'
import { preparer } from '../../src/secrets/judged.js'

const text = (value) => JSON.stringify(toPlain(value, 'value'))
const cycle = (name) => {
  const value = { name }
  return Object.assign(value, { self: value })
}

class Approved {
  id = 1
}
class Denied {
  id = 1
}
class Reply {
  kind = 'reply'
  #text
  constructor(text) {
    this.#text = text
  }
  get text() {
    return this.#text
  }
}
class Page {
  constructor(total) {
    Object.assign(this, { total })
  }
  *[Symbol.iterator]() {}
}
class Refused extends Error {}

test.each([
  [new Approved(), new Denied()],
  [new Reply('yes'), new Reply('no')],
  [new Page(1), new Page(99)],
  [new Refused('a'), new Error('a')],
  [new Map([['a', 1]]), new Map([['a', 2]])],
  [new Map([['a', undefined]]), new Map()],
  [new Map([[1, 'a']]), new Map([['1', 'a']])],
  [new Map([['a', 1]]), { $type: 'Map', a: 1 }],
  [new Set([1]), new Set([2])],
  [new Set([1]), [1]],
  [new Date(0), new Date(1)],
  [new Date(NaN), null],
  [1n, 1],
  [NaN, null],
  [[undefined], [null]],
  [Buffer.from([255]), Buffer.from([254])],
  [Float32Array.of(1), Float32Array.of(2)],
  [new Error('a'), new Error('b')],
  [new SuppressedError('a', 'b'), new SuppressedError('c', 'b')],
  [new Error('a', { cause: 1 }), new Error('a', { cause: 2 })],
  [/a/, /b/],
  [new URL('http://a.test'), new URL('http://b.test')],
  [new Headers({ a: '1' }), new Headers({ a: '2' })],
  [cycle('a'), cycle('b')],
  [Object.assign([1], { total: 1 }), [1]],
  [
    { [Symbol('a')]: 1, [Symbol('a')]: 3 },
    { [Symbol('a')]: 2, [Symbol('a')]: 3 },
  ],
  [JSON.parse('{"__proto__": 1}'), {}],
  [{ content: [{ type: 'text', text: 'a' }] }, { content: [{ type: 'text', text: 'a' }], isError: true }],
])('%o and %o stay apart', (a, b) => {
  expect(text(a)).not.toBe(text(b))
})

test('what a value adds to its items leaves their paths as they are', () => {
  const rows = toPlain(Object.assign([{ id: 1, n: 2 }], { total: 3 }), 'value')
  expect(preparer('*.id', [])(rows)).toEqual({ $type: 'Array', 0: { id: '[ignored]', n: 2 }, $added: { total: 3 } })
})

test('a hook and the place of a match are no data', () => {
  expect(text({ a: 1, [Symbol.for('nodejs.util.inspect.custom')]: () => 'A' })).toBe('{"a":1}')
  expect(text(/\d/.exec('a 1'))).toBe('["1"]')
})

test('order, realm and repeated references make no difference', () => {
  const shared = { n: 1 }
  expect(text([shared, shared])).toBe(text([{ n: 1 }, { n: 1 }]))
  expect(text(runInNewContext('({ b: new Set([2, 1]), a: new Map([["y", 1], ["x", new Date(0)]]) })'))).toBe(
    text({
      a: new Map<string, unknown>([
        ['x', new Date(0)],
        ['y', 1],
      ]),
      b: new Set([1, 2]),
    }),
  )
})

test('JSON survives whole, in any key order', async () => {
  const reverse = (value) =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(
          Object.entries(value)
            .reverse()
            .map(([key, item]) => [key, reverse(item)]),
        )
      : value
  await fc.assert(
    fc.property(fc.json(), (json) => {
      expect(JSON.parse(text(JSON.parse(json)))).toEqual(JSON.parse(JSON.stringify(JSON.parse(json))))
      expect(text(reverse(JSON.parse(json)))).toBe(text(JSON.parse(json)))
    }),
    { seed: 1 },
  )
})

test('what cannot be seen, or is too large, is refused', () => {
  class Sealed {
    #secret = 1
    read() {
      return this.#secret
    }
  }
  for (const opaque of [new Sealed(), new Response('a'), new Blob(['a']), [1].values(), (async function* () {})()]) {
    expect(() => text({ opaque })).toThrow('cannot be read')
  }
  let [deep, doubling] = [[], []]
  for (let level = 0; level < 300; level++) deep = [deep]
  for (let level = 0; level < 60; level++) doubling = [doubling, doubling]
  expect(() => text(deep)).toThrow('200 deep')
  expect(() => text(doubling)).toThrow('1 MB')
  expect(text('x'.repeat(2 ** 20))).toHaveLength(2 ** 20 + 2)
})

test('ignore masks paths and matches, and nothing else', () => {
  const value = toPlain(
    { items: [{ id: 1, n: 1 }], byName: new Map([['id', 2]]), note: 'at 10:00 and 11:00', id: 3 },
    'value',
  )
  expect(preparer(['items[*].id', 'byName.id', 'missing.path', /\d\d:\d\d/y, /x*/], [])(value)).toEqual({
    items: [{ id: '[ignored]', n: 1 }],
    byName: { $type: 'Map', id: '[ignored]' },
    note: 'at [ignored] and [ignored]',
    id: 3,
  })
})

test('a credential under a symbol is hidden', () => {
  const value = toPlain({ [Symbol('password')]: 'hunter2' }, 'value')
  expect(preparer(undefined, [])(value)).toEqual({ 'Symbol(password)': '[redacted:1]' })
})
