import { messageOf, NotRunError } from '../../core/errors.js'
import { mainGlobal, now } from '../../core/node.js'
import type { Json } from '../../core/plain.js'
import { type PinCache, pinsOf } from '../../pins/cache.js'
import type { Pin } from '../../pins/format.js'
import { labelOf } from '../../pins/labels.js'
import { currentScope, type Scope } from '../../runtime/scope.js'
import { textRedactor } from '../../secrets/redact.js'
import { NO_KEY_HEADER } from '../intercept/key-guard.js'
import type { Strays } from '../strays.js'
import type { WireRequest } from '../wire/request.js'
import { toFetchResponse } from '../wire/response.js'
import type { Route } from '../wire/route.js'
import { isKept, itemIds } from './continuing.js'
import { withRecordedMs } from './duration.js'
import { answerScrub, type Echoes, withEchoes } from './echoes.js'
import { clearFault, noteFault } from './faults.js'
import { unfoldEvents } from './folding.js'
import { Line } from './line.js'
import { BY, type Found, KIND, Lookup, type Matching } from './lookup.js'
import { exhaustedError, missError } from './miss.js'
import { answerSchema, fromPinned, type PinnedAnswer, toPinned } from './pinned-answer.js'
import { type PinnedRequest, withoutShortFiles } from './pinned-request.js'
import type { Refresh } from './refresh.js'
import type { Repeat, Served } from './served.js'
import { countingScope, type FileState, fileStateOf, type Progress, progressOf } from './state.js'

const MAX_ANSWER_BYTES = 32 * 1024 * 1024

/** Each is looked for in every later request that has to be recorded. */
const MAX_GIVEN_AWAY = 100

const ignore = (): void => {}

export interface Rules extends Matching {
  misses: Strays
}

type Send = () => Promise<[Response, Buffer]>
type Answer = PinnedAnswer & { echoes?: Echoes }

/** One request's way to its answer: from its pin, or from the provider and into its pin. */
export class Exchange {
  readonly #rules: Rules
  readonly #request: WireRequest
  readonly #route: Route | undefined
  readonly #pins: PinCache
  readonly #state: FileState
  readonly #scope: Scope
  readonly #progress: Progress
  readonly #served: Served
  readonly #lookup: Lookup
  readonly #history: string[]
  /** Its place among identical requests, once it has started. */
  #at!: Repeat
  #isServed = false

  constructor(rules: Rules, request: WireRequest, route: Route | undefined) {
    const { file, settings } = rules
    const pins = (this.#pins = pinsOf(file))
    this.#rules = rules
    this.#request = request
    this.#route = route
    pins.relyOn(BY, settings.mode)
    this.#state = fileStateOf(file, pins, settings)
    this.#scope = countingScope(currentScope(), file)
    this.#progress = progressOf(this.#scope, this.#state)
    const { remembered, repeated, givenAway } = this.#progress
    const background = remembered.backgroundOf(request)
    this.#history = background.history
    this.#served = background.isOwn ? this.#state.opened : this.#progress.served
    this.#lookup = new Lookup(request, rules, { ...background, known: [...background.known, ...repeated] }, givenAway)
    for (const secret of this.#lookup.givesAway) if (givenAway.size < MAX_GIVEN_AWAY) givenAway.add(secret)
  }

  settle(send: Send): Promise<Response> {
    const line = this.#progress.lines.getOrInsertComputed(this.#lookup.key, () => new Line())
    return line.join(
      () => this.#start(send),
      () => this.#isServed,
    )
  }

  get #place(): string {
    return `${this.#lookup.key}+${this.#at.any}`
  }

  /** Takes a place, and gives it back if no answer comes. Another test may be recording the same one. */
  #start(send: Send): Promise<Response> {
    const { waiting } = this.#state
    this.#at = this.#lookup.claim(this.#served)
    const taken = Promise.allSettled([waiting.get(this.#place)])
      .then(() => this.#take(send))
      .finally(() => this.#isServed || this.#lookup.release(this.#served, this.#at))
    waiting.set(this.#place, taken.then(ignore, ignore))
    return taken
  }

  async #take(send: Send): Promise<Response> {
    this.#request.signal?.throwIfAborted()
    const { file, settings } = this.#rules
    const at = this.#at
    const refresh = settings.mode === 'refresh' ? this.#state.refresh() : undefined
    const old = this.#lookup.find(this.#pins, at, this.#served)
    const draft = refresh?.use(
      this.#scope,
      this.#lookup.keys(at).map(({ key }) => key),
      old?.pin,
    )
    refresh?.goesOnFrom(this.#scope, this.#history)
    const found = refresh ? draft && { pin: draft, answer: draft.answers[0]!, masked: this.#lookup.safe } : old
    if (found) {
      this.#pins.markUsed(found.pin.key)
      file.tally.appReplayed++
      return this.#serve(found)
    }
    if (settings.mode === 'replay') throw this.#miss()
    try {
      this.#progress.remembered.assertCanGoOn(this.#request)
      return await this.#record(send, refresh, old?.pin)
    } catch (error) {
      if (error instanceof NotRunError) refresh?.break(this.#scope)
      throw error
    }
  }

  async #record(send: Send, refresh: Refresh | undefined, old: Pin | undefined): Promise<Response> {
    const { file, settings } = this.#rules
    const { parts } = this.#state
    const { pinned } = this.#lookup.safe()
    const label = labelOf(file, settings)
    const start = now()
    const [response, bytes] = await this.#ask(send)
    const ms = Math.round(now() - start)
    const { scrub, echoes } = answerScrub(
      this.#progress.remembered.told(this.#request, this.#lookup.safe(), true),
      settings.redact,
      this.#lookup.secrets(),
      this.#progress.withheld,
    )
    const whole = toPinned(response, bytes, this.#route?.end, scrub)
    if (!whole) {
      this.#noteFault(response.ok ? 'was answered with an error, or cut short' : `was answered HTTP ${response.status}`)
      // A fault reaches the app as it came, and its retry takes the same place in the order.
      return new (mainGlobal().Response)(bytes.length > 0 ? bytes : null, response)
    }
    const place = { project: label.project, test: label.test, turn: String(this.#progress.turns + 1).padStart(4, '0') }
    const request = parts.packRequest(withoutShortFiles(pinned.request), place)
    const answer = parts.packAnswer({ ...whole, ...(echoes() && { echoes: echoes() }) } as Json, place)
    const asked = { turn: place.turn, endpoint: pinned.endpoint, request }
    const pin = {
      kind: KIND,
      by: BY,
      ...label,
      ...asked,
      answers: [answer],
      ms,
      ...this.#lookup.keysToStore(this.#at, old),
    }
    if (refresh) refresh.add(this.#scope, pin, old)
    else this.#pins.put([pin], parts.get)
    this.#pins.markUsed(pin.key)
    this.#progress.remembered.noteSent(pin.key, this.#request, this.#lookup.safe)
    file.tally.appRecorded++
    // The app gets what a replay will give it, so that it goes on in the same way.
    return this.#serve({ pin, answer, masked: this.#lookup.safe })
  }

  #serve({ pin, answer: packed, masked }: Found): Response {
    const damaged = (): never => {
      throw this.#pins.damaged(pin.key, 'this recording is damaged')
    }
    let answer = (pin.version === 1 ? packed : this.#state.parts.unpack(packed, damaged)) as Answer
    if (!answerSchema().safeParse(answer).success) damaged()
    if ('events' in answer) answer = { ...answer, events: unfoldEvents(answer.events) }
    const { remembered, repeated } = this.#progress
    const items = isKept(this.#request) && Object.keys(answer.echoes ?? {}).length > 0 ? itemIds(answer) : []
    if (answer.echoes) {
      this.#lookup.assertVariablesSet(pin, answer as Json)
      answer = withEchoes(
        answer as Json,
        answer.echoes,
        remembered.told(this.#request, masked()).places(),
        repeated,
      ) as Answer
    }
    remembered.add(pin.key, this.#request, answer, masked, items)
    clearFault(this.#scope, this.#place)
    this.#served.add(pin)
    this.#isServed = true
    this.#progress.turns++
    if (this.#request.observed) this.#request.observed.recording = { answer: { ...answer, ms: pin.ms } }
    return withRecordedMs(toFetchResponse(fromPinned(answer), this.#request.signal), pin.ms)
  }

  async #ask(send: Send): ReturnType<Send> {
    const { file, settings } = this.#rules
    const { endpoint } = this.#lookup.safe().pinned
    this.#pins.guard.spend('app', settings.maxCalls)
    // A refresh writes nothing until the end, so no failed write would stop it.
    this.#pins.guard.assertWritable(settings.mode === 'refresh')
    const [response, bytes] = await file.waitFor(`the app's provider (${endpoint})`, send()).catch((error: unknown) => {
      this.#noteFault(`failed (${textRedactor(settings.redact)(messageOf(error))})`)
      throw error
    })
    if (response.headers.has(NO_KEY_HEADER)) {
      const remedy = "Set the provider's key, such as OPENAI_API_KEY, and run again."
      throw new NotRunError(`this ${endpoint} has to be recorded, and no API key is set. Nothing was sent.`, remedy)
    }
    if (bytes.length > MAX_ANSWER_BYTES) {
      throw new NotRunError(
        `the answer to ${endpoint} is over 32 MB, too large to pin.`,
        'Script it with AiFake.fake().',
      )
    }
    return [response, bytes]
  }

  #noteFault(what: string): void {
    const { file, misses } = this.#rules
    const { endpoint } = this.#lookup.safe().pinned
    if (!this.#scope.ended)
      noteFault(this.#scope, this.#place, `the app's ${endpoint} ${what}`, misses, () => file.tally.notRun++)
  }

  #miss(): NotRunError {
    const { file, settings } = this.#rules
    const { pinned } = this.#lookup.safe()
    if (this.#at.same > 0) return exhaustedError(pinned, this.#pins.name, this.#at.same)
    const near = this.#state.nearRequests(labelOf(file, settings).test, this.#progress.turns)
    return missError(
      withoutShortFiles(pinned) as PinnedRequest,
      this.#pins.name,
      near,
      settings.redact,
      this.#lookup.missNote(),
    )
  }
}
