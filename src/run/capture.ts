import * as z from 'zod/mini'
import { check } from '../core/check.js'
import { builtin } from '../core/node.js'
import { once } from '../core/once.js'
import { describeValue } from '../core/text.js'
import { AiFake } from '../fake/ai-fake.js'
import { currentResponder } from '../fake/intercept/installed.js'
import { observers } from '../fake/observer.js'
import { currentScope } from '../runtime/scope.js'
import { readReports } from './readers/index.js'
import { CapturedRun } from './run.js'
import { toolsToWatch } from './spies.js'
import { toStep, toSteps } from './steps.js'
import { toolCallsOf } from './tool-calls.js'
import { remember } from './transcript.js'
import type { CaptureOptions, Run } from './types.js'
import { holdsOpenStream, readResponse } from './unread.js'
import { Watcher } from './watcher.js'

const optionsSchema = once(() =>
  z.strictObject({
    tools: z.optional(z.custom<object>((tools) => typeof tools === 'object' && tools !== null, 'expected an object')),
  }),
)

export async function capture<Result>(job: () => Result, options?: CaptureOptions): Promise<Run<Awaited<Result>>> {
  if (typeof job !== 'function') {
    throw new TypeError(
      `captureRun() takes a function, as in captureRun(() => agent.run()), not ${describeValue(job)}.`,
    )
  }
  const given = options === undefined ? options : check(optionsSchema(), options, 'options for captureRun()').tools
  const tools = given ? toolsToWatch(given) : []
  if (!currentResponder()) AiFake.record()

  const watcher = new Watcher()
  const storage = (observers().storage ??= new (builtin('node:async_hooks').AsyncLocalStorage)())
  for (const tool of tools) watcher.watchTool(tool)
  const watched = new Set(tools.flatMap(({ names }) => names))
  // A run that the runner's timeout cuts off never gets to restore them.
  if (tools.length > 0) currentScope().onEnd(() => watcher.stop())
  try {
    const [result, reports] = await storage.run([...(storage.getStore() ?? []), watcher], async () => {
      const value = await job()
      await readResponse(value)
      return [value, await readReports(value)] as const
    })
    const last = tools.length > 0 ? watcher.calls.at(-1) : undefined
    await watcher.end(Boolean(last && toStep(last)?.reply?.calls.some(({ name }) => watched.has(name))))
    const steps = toSteps(watcher.calls)
    // Spies count every request, and steps only the prompts.
    const prompts = [0]
    for (const step of steps) prompts.push(prompts.at(-1)! + (step ? 1 : 0))
    const invocations = watcher.invocations.map((seen) => ({ ...seen, after: prompts[seen.after]! }))
    const lookups = new Map([...watcher.lookups].map(([name, after]) => [name, prompts[after]!]))
    const known = steps.filter((step) => step !== undefined)
    const calls = toolCallsOf(known, { reports, invocations, watched, lookups })
    // A reader has taken a framework's own result to its end.
    if (reports.length === 0 && known.at(-1)?.reply?.calls.length && holdsOpenStream(result)) {
      watcher.cutShort('the function returned a stream that nobody read, so the agent may not have finished')
    }
    const run = new CapturedRun(result, known, calls, () => watcher.check())
    remember(run)
    return run
  } finally {
    watcher.stop()
  }
}
