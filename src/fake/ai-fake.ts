import * as z from 'zod/mini'
import { check } from '../core/check.js'
import { once } from '../core/once.js'
import { owningScope } from '../runtime/scope.js'
import { attach } from './intercept/attach.js'
import { Backend } from './script/backend.js'
import { copy } from './script/copy.js'
import { AiFakeHistory } from './script/history.js'
import type { Responder } from './intercept/installed.js'
import { listen } from './listen.js'
import type { FileUploadResult, RerankingResult } from './media-types.js'
import { checkPredicate } from './script/predicate.js'
import type { AiFakeProvider, AiFakeServer } from './provider-types.js'
import { AiRecording, type RecordOptions } from './recording.js'
import { createProvider } from './script/provider.js'
import { toStep } from './script/script.js'
import { checkStep, describeHits } from './script/step.js'
import type {
  AiFakeStep,
  FileSearchHit,
  HttpFailure,
  PromptPredicate,
  ProviderRequestOptions,
  TokenUsage,
} from './types.js'

const loadRouter = once(() => import('./wire/router.js'))

/**
 * A scripted model. Prompt N gets the failure set for N, else step N of the sequence, else the first `respondWhen`
 * answer that fits, else the `respondWith` text.
 *
 * @example
 * const fake = AiFake.fake()
 * fake.respondWith('Your refund is on its way.')
 * await answerCustomer('Where is my refund?') // calls openai, Anthropic, Gemini or the AI SDK
 * fake.assertPrompted((input) => input.includes('refund'))
 */
export class AiFake extends AiFakeHistory {
  /** Direct access to the script, for code that has its own provider interface. */
  readonly provider: AiFakeProvider
  readonly #backend: Backend
  readonly #cleanups: (() => void)[] = []
  #ambient: string | undefined

  /** Makes a fake that only `provider` and `listen()` reach. To answer SDK clients, use `AiFake.fake()`. */
  constructor() {
    const backend = new Backend((request) => this.unscripted(request, this.#ambient))
    super(backend)
    this.#backend = backend
    this.provider = createProvider(backend)
  }

  /**
   * Makes a fake that answers every model call sent through `fetch`. Made in a test or `beforeEach`, it ends with that
   * test; made outside one, with the file; with no test runner, at `restore()`.
   */
  static fake(): AiFake {
    const fake = new AiFake()
    const load = async (): Promise<Responder> => (await loadRouter()).answerFetch.bind(undefined, fake.#backend)
    owningScope().onEnd(() => fake.restore())
    fake.#cleanups.push(attach(load, fake.#backend.strays))
    return fake
  }

  /**
   * Sends the app's model calls to the provider once, pins the answers beside the test, and replays them from then on,
   * under the same modes as verdicts. It lasts as long as a fake would.
   *
   * @example AiFake.record({ ignore: /\d{4}-\d\d-\d\d/ })
   */
  static record(options: RecordOptions = {}): AiRecording {
    return new AiRecording(options)
  }

  /** Sets the text for prompts that nothing else answers. Default: `fake response`. */
  respondWith(text: string): void {
    this.#ambient = check(z.string(), text, 'text for respondWith()')
  }

  /** Scripts the next prompts, one step each, and counts from 0 again. Failures and history stay. */
  respondWithSequence(steps: AiFakeStep[]): void {
    check(z.array(z.unknown()), steps, 'steps for respondWithSequence()')
    this.#backend.script.restart(steps.map((step, at) => checkStep(step, `step ${at}`)))
  }

  /**
   * Answers every prompt that the predicate accepts, for agents whose calls come in no fixed order.
   *
   * @example fake.respondWhen((input) => input.includes('Paris'), 'Sunny')
   */
  respondWhen(
    predicate: PromptPredicate,
    answer: string | AiFakeStep | ((request: ProviderRequestOptions) => string | AiFakeStep),
  ): void {
    checkPredicate(predicate)
    this.#backend.script.rules.push({ when: predicate, answer: typeof answer === 'function' ? answer : toStep(answer) })
  }

  /**
   * Fails prompt `stepIndex`, counted from 0, in place of the sequence's step there. SDKs see an error with a `status`
   * as that HTTP error, and any other as a lost connection. Each of their retries is the next prompt.
   *
   * @example fake.failOnStep(0, { status: 429, retryAfter: 2 })
   */
  failOnStep(stepIndex: number, error: Error | HttpFailure): void {
    check(z.int().check(z.gte(0)), stepIndex, 'step index for failOnStep()')
    this.#backend.script.failures.set(stepIndex, checkStep({ error: error ?? null }, 'failure'))
  }

  /** Makes a prompt with no step, failure or `respondWhen` answer fail the test, even if the app catches the error. */
  preventStrayPrompts(): this {
    this.#backend.script.strict = true
    return this
  }

  /** Asserts that every step, failure and `respondWhen` answer was reached. */
  assertScriptUsedUp(): void {
    const unused = this.#backend.script.unused()
    if (unused.length === 0) return
    throw new Error(`Expected the script to be used up, but no prompt reached:\n  ${unused.join('\n  ')}`)
  }

  /** Sets the image, as base64. Default: the bytes `fake-image`. */
  respondWithImage(base64: string): void {
    this.#backend.media.image = check(z.string(), base64, 'base64 for respondWithImage()')
  }

  /** Sets the speech. Default: the bytes `fake-audio`. */
  respondWithAudio(audio: Buffer): void {
    const bytes = z.custom((value) => ArrayBuffer.isView(value), 'expected a Buffer')
    check(bytes, audio, 'audio for respondWithAudio()')
    this.#backend.media.audio = Buffer.from(audio)
  }

  /** Sets the transcription. Default: `fake transcription`. */
  respondWithTranscription(text: string): void {
    this.#backend.media.transcription = check(z.string(), text, 'text for respondWithTranscription()')
  }

  /** Sets the vector of each input of a call, starting over if there are more inputs. Default: `[0.1, 0.2, 0.3]`. */
  respondWithEmbedding(embeddings: number[][]): void {
    const vectors = z.array(z.array(z.number())).check(z.minLength(1))
    this.#backend.media.vectors = check(vectors, embeddings, 'vectors for respondWithEmbedding()')
  }

  /** Sets the reranking. Default: the documents in the order given. */
  respondWithRanking(results: RerankingResult['results']): void {
    check(
      z.array(z.object({ index: z.int(), relevanceScore: z.number() })),
      results,
      'results for respondWithRanking()',
    )
    this.#backend.media.ranking = copy(results)
  }

  /** Sets the categories, such as `violence`, that a moderation flags in every input. Default: none. */
  respondWithModeration(categories: string[]): void {
    this.#backend.media.flagged = check(z.array(z.string()), categories, 'categories for respondWithModeration()')
  }

  /** Sets what an upload returns. Default: the file's own name and size, with the id `fake-file-id`. */
  respondWithFileUpload(result: FileUploadResult): void {
    const file = z.object({ id: z.string(), filename: z.string(), bytes: z.number(), purpose: z.optional(z.string()) })
    this.#backend.media.upload = check(file, result, 'file for respondWithFileUpload()')
  }

  /** Scripts a sequence of one reply from a hosted file search: `text`, or else the `hits`, one a line. */
  respondWithFileSearchResults(opts: { text?: string; hits?: FileSearchHit[]; usage?: TokenUsage }): void {
    const { hits = [], text = describeHits(hits), ...rest } = checkStep(opts, 'file search results')
    this.#backend.script.restart([{ ...rest, text, hits }])
    this.#backend.media.hits = hits
  }

  /**
   * Serves this fake on a loopback port, for child processes. The server stops with the test or file that started it,
   * or at `restore()`.
   *
   * @example spawn('node', ['server.js'], { env: { ...process.env, ...(await fake.listen()).env } })
   */
  async listen(): Promise<AiFakeServer> {
    const server = await listen(this.#backend)
    this.#cleanups.push(() => server.close())
    owningScope().onEnd(() => server.close())
    return server
  }

  /** Ends the fake early, and puts back what it replaced. Its history stays readable. */
  restore(): void {
    for (const cleanup of this.#cleanups.splice(0)) cleanup()
  }

  /** The answer to a prompt that the script does not cover. `ambient` is the `respondWith` text, if one was set. */
  protected unscripted(_request: ProviderRequestOptions, ambient: string | undefined): AiFakeStep {
    return { text: ambient ?? 'fake response' }
  }
}
