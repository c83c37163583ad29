import { NotRunError } from '../../core/errors.js'
import { SECRET, secretMarker } from '../../core/markers.js'
import type { Ignore } from '../../core/mask.js'
import { once } from '../../core/once.js'
import type { Json } from '../../core/plain.js'
import type { PinCache } from '../../pins/cache.js'
import { format1 } from '../../pins/earlier.js'
import { type Pin, pinKey } from '../../pins/format.js'
import type { Settings } from '../../runtime/settings.js'
import { currentTrial } from '../../runtime/trial.js'
import { combinations, namesOf, sharedDummyNote, variablesIn, withoutCredentials } from '../../secrets/judged.js'
import { credentialVariables, isGuessable, isSecretValue, type Variable } from '../../secrets/variables.js'
import type { WireRequest } from '../wire/request.js'
import {
  ASKING,
  ignoreRules,
  type Known,
  type MaskedRequest,
  maskRequest,
  plainRequest,
  sentCredentials,
} from './pinned-request.js'

export const KIND = 'call'
export const BY = 'app'

export interface Found {
  pin: Pin
  answer: Json
  /** The request as it matched. */
  masked(): MaskedRequest
}

/** Each repeat of a request has a line of its own. */
const nth = (key: string, at: number): string => (at > 0 ? `${key}+${at}` : key)

/** A variable's value goes by its name, or by a number where it has several or a shape or a place gave it away. */
function choicesFor(variable: Variable, variables: Variable[], own: MaskedRequest): Known[][] {
  const { value, secret } = variable
  const names = namesOf(variable, variables).map(secretMarker)
  const isFound = own
    .places()
    .values()
    .some((taken) => taken.value === value && !names.includes(taken.marker))
  const hidden = (isFound || names.length > 1 ? [SECRET, ...names] : [...names, SECRET]).map((marker): Known[] => [
    [value, marker],
  ])
  return secret ? hidden : [[], ...hidden]
}

/** The keys under which one request may be pinned. A plain replay needs only the first, and reads no variable. */
export class Lookup {
  /** Of the request as it came, but for what is ignored and what is a secret on any machine. */
  readonly key: string
  /** Without this machine's secrets. This is what may be stored. */
  readonly safe = (): MaskedRequest => this.#readings()[0]!.masked
  readonly #trial = currentTrial()
  readonly #settings: Settings
  readonly #variables: () => Variable[]
  readonly #present: () => Variable[]
  /** One for each choice of the variables that may hold a dummy for a secret. */
  readonly #readings: () => { masked: MaskedRequest; key: string }[]
  readonly #earlierKeys: () => string[]

  constructor(request: WireRequest, ignore: Ignore | undefined, settings: Settings, repeated: Known[]) {
    const plain = plainRequest(request)
    const { redact } = settings
    this.#settings = settings
    this.#variables = once(() => [
      ...credentialVariables(),
      ...sentCredentials(request).map((value) => ({ name: '', value, secret: isSecretValue('SENT_KEY', value) })),
    ])
    const read = (hidden: Known[]): { masked: MaskedRequest; key: string } => {
      const masked = maskRequest(plain, ignore, redact, [...repeated, ...hidden], this.#variables)
      return { masked, key: pinKey(KIND, BY, withoutCredentials(masked.pinned, ASKING), this.#trial) }
    }
    const own = read([])
    this.key = own.key
    this.#present = once(() => variablesIn(plain, this.#variables()))
    this.#readings = once(() =>
      combinations(this.#present(), (one) => choicesFor(one, this.#variables(), own.masked))
        .map((choice) => choice.flat())
        .map((hidden) => (hidden.length > 0 ? read(hidden) : own)),
    )
    this.#earlierKeys = once(() => {
      const rules = { ignore: ignoreRules(plain, ignore), redact, sent: sentCredentials(request) }
      const requests = format1().earlierRequests(plain, rules, this.safe().pinned)
      return requests.map((earlier) => pinKey(KIND, BY, earlier, this.#trial))
    })
  }

  /** The values that no pin may hold. */
  secrets(): string[] {
    return this.#variables().flatMap(({ value, secret }) => (secret ? value : []))
  }

  /** What a miss should say of this request's variables. */
  dummyNote(): string {
    return sharedDummyNote(this.#present(), this.#variables())
  }

  /** The keys for the answer to repeat number `at`, counted from 0. */
  keys(at: number): string[] {
    return [this.key, ...this.#readings().map(({ key }) => key)].map((key) => nth(key, at))
  }

  /** The alias finds the pin where a secret has another value, and the key where its variable is unset. */
  keysToStore(at: number, old: Pin | undefined): { key: string; alias?: string } {
    const [own, alias] = this.keys(at) as [string, string]
    const isGuess = this.#present().some((variable) => variable.secret && isGuessable(variable))
    const key = old?.version === 2 ? old.key : isGuess ? alias : own
    return key === alias ? { key } : { key, alias }
  }

  /** A pin's own key matches where its variables are unset. Then nobody knows which text an answer has to repeat. */
  assertVariablesSet({ alias }: Pin, answer: Json, at: number): void {
    if (!alias || this.keys(at).includes(alias) || !JSON.stringify(answer).includes('[redacted:')) return
    throw new NotRunError(
      'the recorded answer repeats a secret, and its request held a secret variable, which is not set.',
      'Set the variable that the pin names, to its value or to a dummy that the app then uses.',
    )
  }

  find(pins: PinCache, at: number): Found | undefined {
    const own = pins.get(nth(this.key, at))
    if (own && !(own.version === 1 && own.alias) && own.answers.length > 0 && !pins.isBorrowed(own))
      return { pin: own, answer: own.answers[0]!, masked: this.safe }

    const { mode } = this.#settings
    // Format 1 has all the answers to a request on one line.
    const pin = pins.find(this.keys(at), mode, () => [...this.keys(0), ...this.#earlierKeys()])
    if (pin?.version === 1 && !format1().stillHolds(pin, this.#present())) {
      pins.disregard(pin)
      return undefined
    }
    const answer = pin?.answers[pin.version === 1 ? at : 0]
    if (answer === undefined) return undefined
    const reading = this.#readings().find(({ key }) => [pin!.key, pin!.alias].includes(nth(key, at)))
    return { pin: pin!, answer, masked: () => reading?.masked ?? this.safe() }
  }
}
