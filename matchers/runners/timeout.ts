import { readText } from '../../src/core/files.js'
import { settingsFor } from '../../src/runtime/settings.js'

/** Both runners' default, which is how we know that the user set none. */
export const DEFAULT_TIMEOUT = 5000

/** Room for ten calls in a row at the default call timeout. */
const LIVE_TIMEOUT = 600_000

/**
 * The test timeout to use when a live call is possible. The runners fix a timeout before the test starts, so a judge
 * that is named only inside one, or a recording, can be known only from the file's text.
 */
export function liveTimeout(testPath: string): number | undefined {
  try {
    const { mode, judge, triggerJudge, timeout } = settingsFor()
    const named = (): boolean => /\b(?:judge|triggerJudge)\s*[:,}]|\bAiFake\)?\.record\b/.test(readText(testPath))
    return mode !== 'replay' && (judge || triggerJudge || named()) ? Math.max(LIVE_TIMEOUT, timeout * 2) : undefined
  } catch {
    // A wrong setting fails each assertion with its own message.
    return undefined
  }
}
