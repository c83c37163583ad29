// Workers tell a reporter of their progress through a temporary folder, since neither runner can carry it in
// mid-test. Jest has no channel to reporters at all, so its results go the same way.
import { builtin } from '../../src/core/host.js'

export const CHANNEL_VARIABLE = 'EXPECT_AGENT_RUN'
export const PROGRESS_FILE = 'progress'

/** What the jest reporter puts in `CHANNEL_VARIABLE`, as JSON. */
export interface JestChannel {
  folder: string
  wantsAll: boolean
}

export function markProgress(channel: string | undefined, event: 'queued' | 'done'): void {
  send(channel, PROGRESS_FILE, event === 'queued' ? '+' : '.')
}

/** Adds to one of the channel's files. The folder is gone when a watcher has cancelled the run. */
export function send(channel: string | undefined, name: string, text: string): void {
  const fs = builtin('node:fs')
  if (channel && fs.existsSync(channel)) fs.appendFileSync(builtin('node:path').join(channel, name), text)
}
