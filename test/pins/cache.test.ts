import {
  appendFileSync,
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import * as fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { PinCache } from '../../src/pins/cache.js'
import { pinKey } from '../../src/pins/format.js'

const pin = (key, answer = 'yes') => ({ kind: 'rubric', by: 'judge', answers: [answer], key })
const keys = (pins) => Array.from(pins.all(), ({ key }) => key)
const WHOLE = { whole: true, update: true }

function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'pins-'))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  const path = join(folder, '__pins__/a.jsonl')
  const open = () => {
    const pins = new PinCache(path, 'a.jsonl')
    pins.relyOn('judge', 'record')
    return pins
  }
  return { folder, path, open }
}

test('wherever a kill cuts the file, whole lines survive and the next writer carries on', async () => {
  const { path, open } = scratch()
  await fc.assert(
    fc.property(
      fc.oneof(
        fc.string({ unit: 'binary' }),
        fc.constant([{ key: 'city' }, '\\"}{']),
        fc.jsonValue().map((json) => JSON.parse(JSON.stringify(json))),
      ),
      fc.nat(),
      (answer, cut) => {
        rmSync(path, { force: true })
        open().put([pin('a', answer), pin('b', answer)])
        const bytes = readFileSync(path)
        const [length, line] = [cut % bytes.length, bytes.length / 2]
        writeFileSync(path, bytes.subarray(0, length))
        open().put([pin('c')])
        expect([...open().all()]).toMatchObject([
          ...[pin('a', answer), pin('b', answer)].slice(0, Math.floor((length + 1) / line)),
          pin('c'),
        ])
      },
    ),
    { seed: 1 },
  )
})

test("removing unused pins spares another writer's", () => {
  const { open } = scratch()
  open().put([pin('old'), pin('used')])
  const [mine, theirs] = [open(), open()]
  mine.markUsed('used')
  theirs.put([pin('new')])
  expect(mine.close(WHOLE)).toEqual({ unusedPins: 0, removedPins: 1 })
  expect(keys(open())).toEqual(['new', 'used'])
})

test('after a union merge, the file is sorted again with one line a key', () => {
  const { path, open } = scratch()
  open().put([pin('b'), pin('a'), pin('b', 'no')])
  open().close({ whole: false, update: false })
  expect(
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([pin('b', 'no'), pin('a')])
})

test('a line that a union merge brings back does not undo the refresh that replaced it', () => {
  const { path, open } = scratch()
  open().put([pin('a', 'yes')])
  open().put([pin('a', 'no')])
  const lines = readFileSync(path, 'utf8').trim().split('\n')
  for (const merged of [lines, lines.toReversed()]) {
    writeFileSync(path, `${merged.join('\n')}\n`)
    expect(open().get('a').answers).toEqual(['no'])
    open().close({ whole: false, update: false })
    expect(readFileSync(path, 'utf8')).toBe(`${lines[1]}\n`)
  }
})

test.skipIf(!process.seteuid)('a read-only folder replays, and refuses before anything is paid for', () => {
  const { folder, path, open } = scratch()
  open().put([pin('b'), pin('a')])
  const written = readFileSync(path, 'utf8')
  chmodSync(folder, 0o755)
  chmodSync(dirname(path), 0o555)
  // Permissions do not bind root.
  const root = process.geteuid() === 0
  if (root) process.seteuid(65534)
  try {
    const pins = open()
    expect(keys(pins)).toEqual(['b', 'a'])
    expect(() => pins.guard.assertWritable()).toThrow(/not run[^]*EACCES/)
    expect(pins.close(WHOLE)).toEqual({ unusedPins: 2, removedPins: 0 })
  } finally {
    if (root) process.seteuid(0)
    chmodSync(dirname(path), 0o755)
  }
  expect(readFileSync(path, 'utf8')).toBe(written)
})

test('a lock that a killed writer left does not stop the next', () => {
  const { path, open } = scratch()
  mkdirSync(dirname(path))
  writeFileSync(`${path}.lock`, '')
  open().put([pin('a')])
  expect(keys(open())).toEqual(['a'])
})

test('keys tell the judge from the question', async () => {
  await fc.assert(
    fc.property(
      fc.string({ minLength: 1 }),
      fc.string(),
      (moved, rest) => pinKey('drift', `j${moved}`, rest) !== pinKey('drift', 'j', moved + rest),
    ),
    { seed: 1 },
  )
})

test('a run that may write still removes unused pins after a later replay', () => {
  const { open } = scratch()
  open().put([pin('old')])
  const pins = open()
  pins.relyOn('judge', 'replay')
  expect(pins.close(WHOLE)).toMatchObject({ unusedPins: 0, removedPins: 1 })
})

test('a refresh trusts only the answers that this run got', () => {
  const { open } = scratch()
  open().put([pin('a')])
  const pins = open()
  pins.put([pin('b')])
  expect([pins.answers('a', 'refresh'), pins.answers('b', 'refresh')]).toEqual([[], ['yes']])
})

test('a file never grows past the size that can be read, and nothing more is paid for', () => {
  const { path, open } = scratch()
  const pins = open()
  pins.put([pin('a')])
  truncateSync(path, 2 ** 28 - 20)
  appendFileSync(path, '\n')
  expect(() => pins.put([pin('b')])).toThrow(/256 MB[^]*another file/)
  expect(statSync(path).size).toBe(2 ** 28 - 19)
  expect(() => pins.guard.spend('judge', 10)).toThrow('256 MB')
})
