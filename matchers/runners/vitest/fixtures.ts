// Vitest sets up a fixture with the scope `file` or `worker` inside the first test that uses it. A fake that the fixture
// makes must not end with that test, or the next one's model calls would be sent.
import type * as Vitest from 'vitest'
import { sharedByProcess } from '../../../src/core/shared.js'
import { currentScope } from '../../../src/runtime/scope.js'
import { currentFile } from '../../../src/runtime/test-file.js'

type SetUp = (context: object, use: (value: unknown) => Promise<void>) => unknown

interface Fixture {
  scope: string
  value: unknown
}

interface Fixtures {
  get(this: Fixtures, suite: object): Map<string, Fixture>
}

/** Gives the file what such fixtures make. Vitest has no public hook around a fixture. */
export function coverFixtures(test: typeof Vitest.test): void {
  const chain = Object.getOwnPropertySymbols(test).map((key) => Reflect.get(test, key) as { getFixtures?(): Fixtures })
  const fixtures = chain.find((one) => one?.getFixtures)?.getFixtures!()
  if (!fixtures) return
  const prototype = Object.getPrototypeOf(fixtures) as Fixtures
  // Without isolation, vitest's classes outlive a file.
  const covered = sharedByProcess('fixtures', () => new WeakSet<Fixtures | Fixture>())
  if (covered.has(prototype)) return
  covered.add(prototype)
  const get = Reflect.get(prototype, 'get')
  prototype.get = function (suite) {
    const all = get.call(this, suite)
    for (const fixture of all.values()) {
      if (fixture.scope === 'test' || typeof fixture.value !== 'function' || covered.has(fixture)) continue
      covered.add(fixture)
      fixture.value = Object.assign(forFile(fixture.value as SetUp), fixture.value)
    }
    return all
  }
}

function forFile(setUp: SetUp): SetUp {
  return (context, use) => {
    const scope = currentScope()
    scope.buildsFor = currentFile(scope)?.scope
    const done = (): void => void (scope.buildsFor = undefined)
    return Promise.try(setUp, context, (value) => (done(), use(value))).finally(done)
  }
}
