import { check } from '../core/check.js'
import { sharedOptions } from './option-schema.js'
import type { ExpectAgentOptions } from './options.js'
import { owningScope } from './scope.js'
import { OPTIONS } from './settings.js'
import { currentFile } from './test-file.js'

/**
 * Sets options over those of the plugin and of earlier calls; `undefined` takes one away. In a test or `beforeEach`
 * they last for that test, and anywhere else for the file.
 *
 * @example configure({ judge: 'openai:gpt-6-luna' })
 */
export function configure(options: ExpectAgentOptions): void {
  check(sharedOptions(), options, 'options for configure()')
  owningScope()
    .own(OPTIONS, () => [])
    .push({ ...options })
  if (options.judge || options.triggerJudge) currentFile()?.runner.raiseTimeout()
}
