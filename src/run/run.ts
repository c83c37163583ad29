import { NotRunError } from '../core/errors.js'
import { VERBATIM } from '../core/text.js'
import { settingsFor } from '../runtime/settings.js'
import { exactMatcher } from '../secrets/judged.js'
import { groundingContext } from './context.js'
import type { Step } from './steps.js'
import type { ToolCalls } from './tool-calls.js'
import { INNER, type Inner, runValuesOf, transcriptOf } from './transcript.js'
import type { Run, RunToolCall } from './types.js'

export class CapturedRun<Result> implements Run<Result> {
  readonly result: Result
  readonly text: string
  readonly toolCalls: RunToolCall[]
  readonly modelCalls: number
  readonly #replies: NonNullable<Step['reply']>[]

  /** `checkWhole` throws if a part of the run went unseen. */
  constructor(
    result: Result,
    steps: Step[],
    { asked: toolCalls, unasked, altered }: ToolCalls,
    checkWhole: () => void,
  ) {
    this.#replies = steps.flatMap(({ reply }) => reply ?? [])
    this.result = result
    this.text = this.#replies.at(-1)?.text ?? ''
    this.toolCalls = toolCalls
    this.modelCalls = this.#replies.length
    const inner: Inner = {
      check: () => {
        checkWhole()
        if (steps.some(({ unreadable }) => unreadable)) {
          throw new NotRunError(
            'a model answered in a form that captureRun() cannot read, so its tool calls are not known',
            'Call the model through one of the chat protocols that AiFake speaks, ask for one choice at a time, and fetch a background response until it is done.',
          )
        }
        if (this.modelCalls > 0) return
        throw new NotRunError(
          'the run has no model call that was answered',
          'Have the function given to captureRun() call the agent, await it, and read its stream to the end.',
        )
      },
      unasked,
      altered,
      context: () => groundingContext(steps, toolCalls),
      told: () => [...new Set(steps.flatMap(({ messages }) => messages.map(({ content }) => content)))],
    }
    Object.defineProperties(this, {
      [INNER]: { value: inner },
      [VERBATIM]: { get: () => exactMatcher(settingsFor().redact, runValuesOf(this))(transcriptOf(this)) },
    })
  }

  get usage(): Run['usage'] {
    const total = { inputTokens: 0, outputTokens: 0 }
    for (const { usage } of this.#checkedReplies()) {
      if (!usage) {
        throw new NotRunError(
          "a reply of this run has no token counts, so the run's usage is not known",
          'Ask the provider for them, as with stream_options: { include_usage: true }, and record again.',
        )
      }
      total.inputTokens += usage.inputTokens
      total.outputTokens += usage.outputTokens
    }
    return total
  }

  get modelMs(): number {
    return this.#checkedReplies().reduce((total, { ms }) => {
      if (ms !== undefined) return total + ms
      throw new NotRunError(
        'a call of this run was recorded without its duration',
        'Record it again, with EXPECT_AGENT_MODE=refresh and a key.',
      )
    }, 0)
  }

  /** What a judged matcher sees, wherever in its subject the run is. */
  toJSON(): string {
    return transcriptOf(this, { results: true })
  }

  /** A total of 0 would be under any budget. */
  #checkedReplies(): NonNullable<Step['reply']>[] {
    ;(this as this & { [INNER]: Inner })[INNER].check()
    return this.#replies
  }
}
