// Vitest sets up a fixture with the scope `file` or `worker` inside the first test that uses it. A fake that the fixture
// makes must not end with that test, or the next one's model calls would be sent.
import type * as Vitest from 'vitest'
import { sharedByProcess } from '../../../src/core/shared.js'

type SetUp = (context: object, use: (value: unknown) => Promise<void>) => unknown

interface Fixture {
  scope: string
  value: unknown
}

interface Fixtures {
  get(this: Fixtures, suite: object): Map<string, Fixture>
}

/** Runs `job` as the file's work, until that calls `done`. */
export type AsFile = (job: (done: () => void) => unknown) => unknown

/** Has the set-up of each such fixture run through `asFile`. Vitest has no public hook around a fixture. */
export function setUpFixturesWith(test: typeof Vitest.test, asFile: AsFile): void {
  const chain = Object.getOwnPropertySymbols(test).map((key) => Reflect.get(test, key) as { getFixtures?(): Fixtures })
  const fixtures = chain.find((one) => one?.getFixtures)?.getFixtures!()
  if (!fixtures) return
  // Without isolation, vitest's classes outlive a file.
  const known = sharedByProcess('fixtures', () => new WeakMap<object, { asFile: AsFile }>())
  const prototype = Object.getPrototypeOf(fixtures) as Fixtures
  known.getOrInsertComputed(prototype, () => wrapFixtures(prototype, { asFile })).asFile = asFile
}

function wrapFixtures(prototype: Fixtures, current: { asFile: AsFile }): typeof current {
  const wrapped = new WeakSet<Fixture>()
  const wrap = (fixture: Fixture): void => {
    if (fixture.scope === 'test' || typeof fixture.value !== 'function' || wrapped.has(fixture)) return
    const setUp = fixture.value as SetUp
    const inFile: SetUp = (context, use) =>
      current.asFile((done) => Promise.try(setUp, context, (value) => (done(), use(value))).finally(done))
    wrapped.add(Object.assign(fixture, { value: Object.assign(inFile, setUp) }))
  }
  const get = Reflect.get(prototype, 'get')
  prototype.get = function (suite) {
    const all = get.call(this, suite)
    all.forEach(wrap)
    return all
  }
  return current
}
