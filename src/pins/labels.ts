// Which test a pin serves, and so whether a run that did not use it has shown it to be unused.
import { sha256 } from '../core/hash.js'
import { builtin } from '../core/node.js'
import { once } from '../core/once.js'
import { currentScope, scopeKey } from '../runtime/scope.js'
import type { Settings } from '../runtime/settings.js'
import { TEST, type TestFile } from '../runtime/test-file.js'
import { currentTrial } from '../runtime/trial.js'
import { textRedactor } from '../secrets/redact.js'
import type { Label } from './format.js'

interface Source {
  hash: string | undefined
  /** The end of a test's full name that the file spells out as a title, if any. */
  titleOf(test: string): string | undefined
  /** The titles that it gives to `test` or `it`. */
  testTitles(): string[]
}

const TITLE = /\(\s{0,80}(['"`])((?:(?!\1)[^\\\n]|\\.){1,500})\1\s{0,80},/

const SOURCE = scopeKey<Source>('test source')
const LABEL = scopeKey<Label>('pin label')

const endsOf = (name: string): string[] => name.split(' ').map((_, at, words) => words.slice(at).join(' '))

function readSource(path: string): Source {
  const fs = builtin('node:fs')
  const text = fs.existsSync(path) ? fs.readFileSync(path, 'utf8').replace(/^\uFEFF|\r/g, '') : undefined
  const titlesAfter = (callee: RegExp): string[] =>
    Array.from(text?.matchAll(new RegExp(callee.source + TITLE.source, 'g')) ?? [], ([, , title]) =>
      title!.replace(/\\(.)/g, '$1'),
    )
  const titles = new Set(titlesAfter(/(?:)/))
  return {
    hash: text && sha256(text).slice(0, 8),
    testTitles: () => titlesAfter(/(?<![\w.])(?:test|it)(?:\.concurrent)?/).filter((title) => !title.includes('${')),
    titleOf: (test) => endsOf(test).find((end) => titles.has(end)),
  }
}

/** The name of the block that holds the test with this title. */
const blockOf = (test: string, title: string): string => test.slice(0, -title.length).replace(/(?: >)? $/, '')

/** Whether the file spells out the title of a test, and that of each block around it. */
function isSpelt(name: string, source: Source): boolean {
  const title = source.titleOf(name)
  return title !== undefined && (title === name || isSpelt(blockOf(name, title), source))
}

/** The label for what the running test records. */
export function labelOf(file: TestFile, { redact }: Settings): Label {
  const scope = currentScope()
  const label = scope.own(LABEL, () => {
    const project = file.runner.project?.()
    const test = scope.find(TEST)
    if (!test) return { project }
    const name = file.runner.nameOf(test)
    const source = file.scope.own(SOURCE, () => readSource(file.path))
    return { project, test: textRedactor(redact)(name), source: isSpelt(name, source) ? undefined : source.hash }
  })
  return { ...label, trial: currentTrial() || undefined }
}

/** The names of the tests that the file defined in this run. */
export function testNames({ runner }: TestFile): Set<string> {
  return new Set(runner.tests().map((test) => runner.nameOf(test)))
}

/** False for the pins of another project, and of a test that is still in the file but was not defined in this run. */
export function couldHaveUsed(file: TestFile): (label: Label) => boolean {
  const defined = once(() => testNames(file))
  const source = once(() => readSource(file.path))
  const titles = once(() => new Set(Array.from(defined(), (test) => source().titleOf(test))))
  // A pin that names no test, or a test that is gone, may serve such a test under its new name.
  const allAreDefined = once(() => {
    const ends = new Set([...defined()].flatMap(endsOf))
    return source()
      .testTitles()
      .every((title) => ends.has(title))
  })
  return ({ project, test, source: hash }) => {
    if (project !== file.runner.project?.()) return false
    if (test === undefined) return allAreDefined()
    if (defined().has(test)) return true
    if (hash !== undefined && hash === source().hash) return false
    const title = source().titleOf(test)
    if (title === undefined) return allAreDefined()
    // After its `describe` is renamed, a test with this title runs, and the old name of the block is gone.
    return titles().has(title) && source().titleOf(blockOf(test, title)) === undefined
  }
}
