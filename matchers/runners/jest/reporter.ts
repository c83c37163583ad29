import * as z from 'zod/mini'
import { check } from '../../../src/core/check.js'
import { builtin } from '../../../src/core/node.js'
import type { FileRun } from '../../../src/report/types.js'
import type { ReporterLink } from '../../../src/runtime/runner.js'
import { CHANNEL_VARIABLE, channelPath, FAILURES_FILE, openChannel, wantsProgress } from '../channel.js'
import { reportRun } from '../run-report.js'
import { type JestFile, noteProject } from './projects.js'

/** Options for the jest reporter. */
export interface JestReporterOptions {
  /** Where to write the HTML report, from the project's root. */
  report?: string
}

const print = (text: string): void => void process.stderr.write(`${text}\n`)

/**
 * The closing line, the step summary and the HTML report under jest.
 *
 * @example reporters: ['default', ['expect-agent/jest-reporter', { report: 'report.html' }]]
 */
export default class ExpectAgentReporter {
  readonly #folder = channelPath()
  readonly #root: string
  readonly #report: string | undefined
  #close: (() => void) | undefined
  #error: Error | undefined

  /** Jest calls this. */
  constructor(config: { rootDir: string }, options: JestReporterOptions = {}) {
    const { report } = check(
      z.strictObject({ report: z.optional(z.string()) }),
      options,
      'options for expect-agent/jest-reporter',
    )
    this.#root = config.rootDir
    this.#report = report
  }

  /** Jest calls this before it starts its workers, which inherit the variable. */
  onRunStart(): void {
    this.#close = openChannel(this.#folder, wantsProgress(process.stderr) ? print : undefined)
    process.env[CHANNEL_VARIABLE] = JSON.stringify({
      root: this.#root,
      folder: this.#folder,
      wantsAll: Boolean(this.#report),
    } satisfies ReporterLink)
  }

  /** Jest calls this, and waits for it, before it runs a test file. */
  onTestFileStart(file: JestFile): void {
    noteProject(file)
  }

  /** Jest calls this. */
  onRunComplete(): void {
    const fs = builtin('node:fs')
    const names = fs.readdirSync(this.#folder).filter((name) => name.endsWith('.json'))
    const runs = names.map(
      (name) => JSON.parse(fs.readFileSync(builtin('node:path').join(this.#folder, name), 'utf8')) as FileRun,
    )
    const failures = builtin('node:path').join(this.#folder, FAILURES_FILE)
    this.#error = fs.existsSync(failures) ? new Error(fs.readFileSync(failures, 'utf8')) : undefined
    this.#close?.()
    delete process.env[CHANNEL_VARIABLE]
    reportRun('jest', runs, this.#root, print, this.#report)
  }

  /** Jest calls this, and fails the run if there is an error. */
  getLastError(): Error | undefined {
    return this.#error
  }
}
