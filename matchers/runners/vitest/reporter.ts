import type { Reporter, TestModule, Vitest } from 'vitest/node'
import type { ReporterLink } from '../../../src/runtime/runner.js'
import { channelPath, openChannel, wantsProgress } from '../channel.js'
import { reportRun } from '../run-report.js'
import { type FileMeta, VITEST_KEY } from './meta.js'
import { ReadWatcher } from './watch.js'

/** Gathers what the workers noted: for the end of the run, and for watch mode. One serves all projects. */
export class VitestReporter implements Reporter {
  readonly link: ReporterLink
  readonly #print: (text: string) => void
  readonly #watcher: ReadWatcher | undefined
  #close: (() => void) | undefined

  constructor(vitest: Vitest) {
    this.link = { root: vitest.config.root, folder: wantsProgress(process.stdout) ? channelPath() : undefined }
    // A reporter such as `json` owns stdout.
    const ownsStdout = vitest.config.reporters.some(
      (reporter) => Array.isArray(reporter) && /^(?:json|junit|tap)/.test(reporter[0]),
    )
    this.#print = (text) => (ownsStdout ? vitest.logger.error(text) : vitest.logger.log(text))
    this.#watcher = vitest.config.watch ? new ReadWatcher(vitest) : undefined
  }

  onTestRunStart(): void {
    this.#close?.()
    this.#close = this.link.folder === undefined ? undefined : openChannel(this.link.folder, this.#print)
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    this.#close?.()
    const noted = modules.flatMap((module) => {
      const meta = (module.meta() as { [VITEST_KEY]?: FileMeta })[VITEST_KEY]
      if (meta) this.#watcher?.note(module, meta.reads)
      return meta?.run ?? []
    })
    reportRun('vitest', noted, this.link.root, this.#print)
  }
}
