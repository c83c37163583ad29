import { existsSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, resolve } from 'node:path'
import { check } from '../../core/check.js'
import { mapText } from '../../core/plain.js'
import { count } from '../../core/text.js'
import { resolveJudge } from '../../judge/resolve.js'
import { sharedOptions } from '../../runtime/option-schema.js'
import { isJudgeName, JUDGE_NAMES } from '../../runtime/options.js'
import { settingsFor } from '../../runtime/settings.js'
import { textRedactor } from '../../secrets/redact.js'
import type { Run, Terminal } from '../command.js'
import { askCase, openRun } from './ask.js'
import { readCases } from './cases.js'
import { measure } from './measure.js'
import { type Findings, summarize } from './summary.js'

/** The build copies it beside the bundle. */
const BUILT_IN = join(dirname(import.meta.filename), 'agent-pairs.jsonl')

export const run: Run = async ({ positionals: [named = '', path], flags }, terminal) => {
  const started = Date.now()
  const [threshold = 0.75, concurrency, timeout] = [flags.threshold, flags.concurrency, flags.timeout].map((text) =>
    text === undefined ? undefined : Number(text || NaN),
  )
  if (!(threshold >= 0 && threshold <= 1)) throw new TypeError('--threshold takes a number from 0 to 1.')
  const options = { judge: judgeOf(named, terminal.cwd), concurrency, timeout, maxCalls: Infinity }
  const settings = settingsFor({ ...check(sharedOptions(), options, 'options'), mode: 'record' })
  const cases = readCases(path ? resolve(terminal.cwd, path) : BUILT_IN)
  const judge = resolveJudge('drift', settings)?.label
  if (!judge) throw new TypeError(`${named} answers only trigger questions, and these cases need a language model.`)

  const file = openRun(terminal.cwd, judge, Boolean(flags.fresh))
  try {
    const known = await Promise.all(cases.map((each) => askCase(file, { ...settings, mode: 'replay' }, each)))
    const resumed = known.filter((outcome) => 'answer' in outcome).length
    terminal.err(
      `${count(cases.length, 'case')}, ${resumed} judged earlier: ${count(cases.length - resumed, 'call')} to ${judge}.\n`,
    )

    const step = progress(terminal, resumed, cases.length)
    const outcomes = await Promise.all(cases.map((each) => askCase(file, settings, each).finally(step)))
    const { calls, tokens } = file.tally
    const source = path ?? 'the built-in, model-labelled pairs'
    const seconds = Math.round((Date.now() - started) / 100) / 10
    const measures = measure(outcomes, threshold)
    // A provider's error may quote the key, and a disagreement quotes its case.
    const findings: Findings = mapText(
      { judge, source, cases: cases.length, threshold, ...measures, resumed, calls, tokens, seconds },
      textRedactor([], undefined, [measures]),
    )
    terminal.out(`${flags.json ? JSON.stringify(findings, null, 2) : summarize(findings)}\n`)
    return measures.betterThanChance ? 0 : measures.notRun.rate === 1 ? 2 : 1
  } finally {
    await file.end({ whole: false, update: false })
  }
}

/** A judge that is no text, such as an AI SDK model, comes as a module's default export. */
function judgeOf(named: string, cwd: string): unknown {
  if (isJudgeName(named)) return named
  const path = resolve(cwd, named)
  if (!/\.[cm]?[jt]s$/.test(named) || !existsSync(path))
    throw new TypeError(
      `"${named}" is no judge. Give ${JUDGE_NAMES}, or a JavaScript file whose default export is a judge.`,
    )
  const exported = createRequire(path)(path) as { default?: unknown }
  return exported.default ?? exported
}

/** One line that is redrawn on a terminal, and a line for each tenth in a log. */
function progress({ err, interactive }: Terminal, resumed: number, total: number): () => void {
  let done = 0
  return () => {
    if (++done <= resumed) return
    const line = `${done} of ${total} cases done`
    if (interactive) err(`\r${line}${done === total ? '\n' : ''}`)
    else if (done === total || done % Math.ceil(total / 10) === 0) err(`${line}\n`)
  }
}
