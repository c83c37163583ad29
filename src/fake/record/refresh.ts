import type { PinCache } from '../../pins/cache.js'
import type { Pin } from '../../pins/format.js'
import { testNames } from '../../pins/labels.js'
import type { Scope } from '../../runtime/scope.js'
import { type FileEnding, TEST, type TestFile } from '../../runtime/test-file.js'
import { currentTrial } from '../../runtime/trial.js'
import { hasFault } from './faults.js'
import type { Parts } from './parts.js'

interface Draft {
  pin: Pin
  replaces: Pin | undefined
}

/** One test's part in a refresh. */
interface Attempt {
  name: string | undefined
  test: object | undefined
  trial: number | undefined
  drafts: Draft[]
  /** The keys of its requests, answered or not. */
  keys: Set<string>
  broken: boolean
  /** Something was not run while it ran, which may have been in a test beside it. */
  sawNotRun?: boolean
}

/**
 * The answers that replace old ones wait here until the test file ends. An old turn follows only from the old turn before
 * it, so a test's recording is replaced whole or not at all, and so is that of any test which shares a turn with it.
 */
export class Refresh {
  readonly #file: TestFile
  readonly #pins: PinCache
  readonly #parts: Parts
  readonly #drafts = new Map<string, Draft>()
  readonly #attempts = new Map<Scope, Attempt>()
  /** The scope of each test's latest try. */
  readonly #tries = new Map<object, Scope>()

  constructor(file: TestFile, pins: PinCache, parts: Parts) {
    this.#file = file
    this.#pins = pins
    this.#parts = parts
    file.closers.unshift((ending) => this.#commit(ending))
  }

  /** Notes a call of the test or trial that `scope` runs, and returns the answer that this run got for it, if any. */
  use(scope: Scope, keys: string[], old: Pin | undefined): Pin | undefined {
    const attempt = this.#attemptOf(scope)
    const all = old ? [...keys, old.key] : keys
    for (const key of all) attempt.keys.add(key)
    // Format 1 has one key for all the repeats of a request.
    const draft = (old?.version === 1 ? keys : all).map((key) => this.#drafts.get(key)).find(Boolean)
    if (draft) attempt.drafts.push(draft)
    return draft?.pin
  }

  /** Notes the pins of the turns that the provider keeps for a call, which may be another test's. */
  goesOnFrom(scope: Scope, keys: string[]): void {
    for (const key of keys) this.#attemptOf(scope).keys.add(key)
  }

  add(scope: Scope, pin: Pin, replaces: Pin | undefined): void {
    const draft = { pin, replaces }
    this.#drafts.set(pin.key, draft)
    const attempt = this.#attemptOf(scope)
    attempt.drafts.push(draft)
    // With no old turn to spare, there is no reason to risk it to a kill.
    if (attempt.drafts.every((each) => !each.replaces)) this.#pins.put([pin], this.#parts.get)
  }

  /** A call of this test could not be made. */
  break(scope: Scope): void {
    this.#attemptOf(scope).broken = true
  }

  #attemptOf(scope: Scope): Attempt {
    const known = this.#attempts.get(scope)
    if (known) return known
    const { runner, tally } = this.#file
    const test = scope.find(TEST)
    const attempt: Attempt = {
      name: test && runner.nameOf(test),
      test,
      trial: currentTrial() || undefined,
      drafts: [],
      keys: new Set(),
      broken: false,
    }
    const { notRun } = tally
    scope.onEnd(() => void (attempt.broken ||= hasFault(scope) || this.#file.timedOut(scope)))
    // What a trial left unchecked is counted only after it.
    const ofTest = scope.search((around) => (around.get(TEST) ? around : undefined)) ?? scope
    ofTest.onEnd(() => void (attempt.sawNotRun = tally.notRun > notRun))
    if (test && scope.get(TEST)) {
      // A retry takes the place of the try before it, and goes on from its answers.
      const before = this.#tries.get(test) ?? scope
      if (this.#attempts.get(before)?.trial === attempt.trial) this.#attempts.delete(before)
      this.#tries.set(test, scope)
    }
    this.#attempts.set(scope, attempt)
    return attempt
  }

  #commit(ending: FileEnding): void {
    const old = [...this.#pins.all()].filter(({ kind, key }) => kind === 'call' && !this.#pins.isFresh(key))
    const attempts = [...this.#attempts.values()]
    const pinsByOwner = Map.groupBy(
      old.filter(({ version }) => version !== 1),
      ({ test, trial }) => `${trial} ${test}`,
    )
    const pinsOf = ({ name, trial }: Attempt): Pin[] => pinsByOwner.get(`${trial} ${name}`) ?? []
    const kept = new Set(attempts.filter((each) => each.broken || this.#stoppedEarly(each, pinsOf(each), ending)))
    const users = Map.groupBy(
      attempts.flatMap((attempt) => Array.from(attempt.keys, (key) => ({ key, attempt }))),
      ({ key }) => key,
    )
    for (const attempt of kept) {
      // Its old pins count too, since it may have stopped before a turn that it shares.
      for (const key of [
        ...attempt.keys,
        ...pinsOf(attempt)
          .splice(0)
          .map((pin) => pin.key),
      ]) {
        for (const user of users.get(key) ?? []) kept.add(user.attempt)
        users.delete(key)
      }
    }
    const dropped = new Set<Draft>()
    for (const { name, drafts } of kept) {
      if (!drafts.some(({ replaces }) => replaces)) continue
      for (const draft of drafts) dropped.add(draft)
      this.#file.warn(
        `refresh kept the old recording of "${name ?? this.#file.run.file}", since the new one is not whole`,
      )
    }
    // Last turn first: until the first is replaced, the old conversation still replays.
    const drafts = [...new Set(this.#drafts.values())].filter((draft) => !dropped.has(draft)).reverse()
    this.#pins.put(
      drafts.flatMap(({ pin }) => (this.#pins.isFresh(pin.key) ? [] : pin)),
      this.#parts.get,
    )
    if (!ending.whole) this.#warnOfOthers(drafts, old)
    for (const { replaces } of drafts)
      if (replaces && !this.#pins.isFresh(replaces.key)) this.#pins.retire(replaces.key)
    for (const { key } of [...drafts.map(({ pin }) => pin), ...(kept.size > 0 ? old : [])]) this.#pins.markUsed(key)
  }

  /** A test that did not run shares a turn if the pin names it, and may if it has no pin of its own for that turn. */
  #warnOfOthers(drafts: Draft[], old: Pin[]): void {
    const replaced = drafts.flatMap(({ replaces }) => replaces ?? [])
    const ran = new Set(Array.from(this.#attempts.values(), ({ name }) => name))
    const pinsByTest = Map.groupBy(old, ({ test }) => test)
    for (const name of testNames(this.#file).difference(ran)) {
      const turns = new Set(pinsByTest.get(name)?.map(({ turn }) => Number(turn)))
      const last = Math.max(0, ...turns)
      if (replaced.some(({ test, turn }) => test === name || (Number(turn) < last && !turns.has(Number(turn)))))
        this.#file.warn(`refresh replaced an answer that "${name}" may share. Run that test too, with a key`)
    }
  }

  /** A test or hook that did not pass has a whole recording only if it got as far as the old one. */
  #stoppedEarly({ test, drafts, sawNotRun }: Attempt, own: Pin[], { whole }: FileEnding): boolean {
    const { runner } = this.#file
    if (test ? !runner.hasFailed(test) && !runner.wasSkipped?.(test) : whole) return false
    // With no verdict on the new answers, CI could not replay them either.
    return sawNotRun || own.length === 0 || own.some(({ turn }) => Number(turn) > drafts.length)
  }
}
