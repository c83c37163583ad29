import { NotRunError } from '../core/errors.js'
import type { MaybePromise } from '../core/maybe-promise.js'
import { builtin } from '../core/node.js'
import { isThenable, printable } from '../core/text.js'
import type { FileRun, Tally } from '../report/types.js'
import type { Runner } from './runner.js'
import { currentScope, resolveScopeWith, runInScope, Scope, scopeKey } from './scope.js'
import { TRIAL } from './trial.js'

const FILE = scopeKey<TestFile>('file')

/** The runner's object for the test that a scope belongs to. */
export const TEST = scopeKey<object>('test')

/** Set in the scope of a real judge's call. */
export const JUDGING = scopeKey<boolean>('judging')

export interface FileEnding {
  /** Every test ran and passed. */
  whole: boolean
  /** The run has `-u`. */
  update: boolean
}

/** One test file's run: its scopes, and what it has to tell the reporter. */
export class TestFile<Test extends object = object> {
  readonly path: string
  readonly root: string
  readonly runner: Runner<Test>
  /** The scope that lasts for the whole file. */
  readonly scope: Scope
  readonly run: FileRun
  /** The counts for the closing line. */
  readonly tally = emptyTally()
  /** Files and folders that the tests read, so that watch mode can rerun them. */
  readonly reads = new Set<string>()
  /** Run after the file's scope has ended. */
  readonly closers: ((ending: FileEnding) => unknown)[] = []
  readonly #open = new Map<Test, Scope>()
  readonly #warned = new Set<string>()
  #judgesAtWork = 0

  constructor(runner: Runner<Test>) {
    this.path = runner.path
    this.root = runner.root
    this.runner = runner
    this.run = { file: this.relative(this.path), tally: this.tally, assertions: [], warnings: [] }
    this.scope = new Scope(resolveScopeWith(() => this.scopeOf(runner.currentTest())))
    this.scope.own(FILE, () => this)
  }

  /** A path as messages and reports show it: from the project's root, with forward slashes. */
  relative(path: string): string {
    const { relative, sep } = builtin('node:path')
    return relative(this.root, path).replaceAll(sep, '/') || '.'
  }

  /** Made on first use, so that a test that uses none of this package pays for none of it. */
  scopeOf(test: Test | undefined): Scope {
    const known = test ? this.#open.get(test) : this.scope
    if (known) return known
    const scope = new Scope(this.scope)
    scope.own(TEST, () => test!)
    scope.own(TRIAL, () => this.runner.repeatOf?.(test!) ?? 0)
    scope.onEnd(() => void this.#open.delete(test!))
    this.#open.set(test!, scope)
    this.runner.opened(test!, () => this.endTest(test))
    return scope
  }

  /** Runs a test that may have others beside it. What outlives it, such as a server that it started, is the file's. */
  runConcurrently<T>(test: Test, run: () => T): T {
    let over = false
    const result = runInScope(() => this.scopeOf(over && !this.#open.has(test) ? undefined : test), run)
    const finish = (): void => void (over = true)
    if (isThenable(result)) result.then(finish, finish)
    return result
  }

  /** Runs a real judge in a scope of its own, where no fake that serves the app can answer it. */
  async apartFromFakes<T>(job: () => Promise<T>): Promise<T> {
    const scope = new Scope()
    scope.own(FILE, () => this)
    scope.own(JUDGING, () => true)
    const outer = currentScope()
    const asBefore = (): Scope => (outer.ended ? this.scopeOf(this.runner.currentTest()) : outer)
    this.#judgesAtWork++
    try {
      // A queue may start its next call in this one's context. That can be a judge's only while one is at work.
      return await runInScope(() => (this.#judgesAtWork > 0 ? scope : asBefore()), job)
    } finally {
      this.#judgesAtWork--
      await scope.end()
    }
  }

  timedOut(scope: Scope): boolean {
    const test = scope.find(TEST) as Test | undefined
    return test !== undefined && this.runner.timedOut(test)
  }

  /** Waits for a live answer from `whom`. If the runner's timeout ends the test first, its failure gains the cause. */
  async waitFor<T>(whom: string, answer: Promise<T>): Promise<T> {
    const scope = currentScope()
    let arrivedInTime = false
    scope.onEnd(() => {
      if (arrivedInTime || !this.timedOut(scope)) return
      throw new NotRunError(
        `the runner's timeout ended this test while it waited for a live answer from ${whom}.`,
        "Give the test more time, with its timeout argument or the runner's testTimeout.",
      )
    })
    try {
      return await answer
    } finally {
      arrivedInTime = !this.timedOut(scope)
    }
  }

  /** A scope ends in an error when something went unchecked, which is never the failure that a test may want. */
  endTest(test: Test | undefined): MaybePromise<void> {
    const fail = (error: unknown): never => {
      this.runner.refuseFailure(test!)
      throw error
    }
    try {
      return test && this.#open.get(test)?.end()?.catch(fail)
    } catch (error) {
      fail(error)
    }
  }

  /** Ends every scope and closes the pins, whatever fails on the way. */
  async end(ending: FileEnding): Promise<void> {
    for (const scope of this.#open.values()) this.scope.onEnd(() => scope.end())
    let whole = false
    try {
      await this.scope.end()
      whole = ending.whole
    } finally {
      resolveScopeWith(undefined)
      for (const close of this.closers) close({ ...ending, whole })
    }
  }

  warn(warning: string): void {
    if (this.#warned.has(warning)) return
    this.#warned.add(warning)
    this.run.warnings.push(warning)
    if (!this.runner.reporter) process.stderr.write(`expect-agent warning: ${printable(warning)}\n`)
  }
}

export function currentFile(scope: Scope = currentScope()): TestFile | undefined {
  return scope.find(FILE)
}

/**
 * Resolves a path that the user named, from the project's root, and has watch mode rerun the test file when it, or a
 * skill, gold or policy file below it, changes.
 */
export function inputPath(path: string): string {
  const file = currentFile()
  const absolute = builtin('node:path').resolve(file?.root ?? '', path)
  file?.reads.add(absolute)
  return absolute
}

export function emptyTally(): Tally {
  return {
    replayed: 0,
    live: 0,
    scripted: 0,
    notRun: 0,
    calls: 0,
    tokens: 0,
    appReplayed: 0,
    appRecorded: 0,
    unusedPins: 0,
    removedPins: 0,
  }
}
