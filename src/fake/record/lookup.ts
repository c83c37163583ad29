import { NotRunError } from '../../core/errors.js'
import { SECRET } from '../../core/markers.js'
import type { Ignore } from '../../core/mask.js'
import { once } from '../../core/once.js'
import type { Json } from '../../core/plain.js'
import type { PinCache } from '../../pins/cache.js'
import { format1 } from '../../pins/earlier.js'
import { type Pin, pinKey } from '../../pins/format.js'
import { labelOf, testNames } from '../../pins/labels.js'
import type { Settings } from '../../runtime/settings.js'
import type { TestFile } from '../../runtime/test-file.js'
import { currentScope } from '../../runtime/scope.js'
import { currentTrial, ROW } from '../../runtime/trial.js'
import { hasNames, labelsIn, type PinKeys, pinKeys, type StoredKeys, storedKeys } from '../../secrets/holders.js'
import { type Known, sharedDummyNote, variablesIn, waysToHide } from '../../secrets/judged.js'
import { withoutCredentials } from '../../secrets/keyless.js'
import { credentialVariables, isGuessable, isSecretValue, type Variable } from '../../secrets/variables.js'
import { isDistinct } from '../../secrets/words.js'
import type { WireRequest } from '../wire/request.js'
import {
  ASKING,
  endpointOf,
  ignoreRules,
  type MaskedRequest,
  maskRequest,
  type PinnedRequest,
  plainRequest,
  sentCredentials,
} from './pinned-request.js'
import type { Background } from './remembered.js'
import { keysAt, type Repeat, type Served } from './served.js'

export const KIND = 'call'
export const BY = 'app'

const FIRST: Repeat = { same: 0, any: 0 }

export interface Matching {
  file: TestFile
  settings: Settings
  ignore: Ignore | undefined
}

export interface Found {
  pin: Pin
  answer: Json
  /** The request as it matched. */
  masked(): MaskedRequest
}

/** A machine without a secret may lack the setting that holds it, so only a key that names variables has those. */
function requestKeys(pinned: PinnedRequest, keyOf: (json: Json) => string): PinKeys {
  const bare = withoutCredentials(pinned, ASKING)
  const keys = pinKeys(bare, keyOf)
  const secrets = [...new Set([...keys.secrets, ...labelsIn(JSON.stringify(pinned))])]
  return hasNames(secrets) ? { key: keyOf(pinned), alias: keys.alias, secrets } : keys
}

interface Reading {
  masked: MaskedRequest
  keys: PinKeys
}

/** The keys under which one request may be pinned. A plain replay needs only the first. */
export class Lookup {
  /** Of the request as it came, but for what is ignored and what is a secret on any machine. */
  readonly key: string
  /** The secrets that this request gives away, and that would be the same secret in another. */
  readonly givesAway: string[]
  /** Without this machine's secrets. This is what may be stored. */
  readonly safe = (): MaskedRequest => this.#readings()[0]!.masked
  readonly #trial = currentTrial()
  readonly #own: PinKeys
  readonly #background: Background
  readonly #file: TestFile
  readonly #settings: Settings
  readonly #variables: () => Variable[]
  readonly #present: () => Variable[]
  /** One for each choice of the variables that may hold a dummy for a secret. */
  readonly #readings: () => Reading[]
  readonly #earlierKeys: () => string[]

  /**
   * The secrets that the test has `givenAway` count as variables without a name, so that a request which holds one finds
   * its pin whether or not it is known by then.
   */
  constructor(
    request: WireRequest,
    { file, settings, ignore }: Matching,
    background: Background,
    givenAway: ReadonlySet<string>,
  ) {
    const plain = plainRequest(request)
    const { redact } = settings
    const { known, secrets, history, isOwn } = background
    this.#file = file
    this.#settings = settings
    this.#background = background
    this.#variables = once(() => [
      ...credentialVariables(),
      ...sentCredentials(request).map((value) => ({ name: '', value, secret: isSecretValue('SENT_KEY', value) })),
      ...Array.from(givenAway, (value) => ({ name: '', value, secret: true })),
    ])
    // They go by their place in the test, so that one for another is a change.
    const placesOf = (hidden: Known[]): Json[] =>
      hidden.length === 0
        ? []
        : Array.from(givenAway, (secret) =>
            hidden.some(([value, marker]) => value === secret && marker === SECRET) ? secret : null,
          )
    const row = currentScope().find(ROW) ?? []
    const keyOf = (json: Json): string => pinKey(KIND, BY, history.length > 0 ? [json, history] : json, this.#trial)
    const read = (hidden: Known[]): Reading => {
      const masked = maskRequest(plain, ignore, redact, [...known, ...hidden], this.#variables, [
        ...secrets,
        ...placesOf(hidden),
      ])
      const keys = requestKeys(masked.pinned, keyOf)
      if (!isOwn) return { masked, keys }
      const { project = null, test = null } = labelOf(file, settings)
      return { masked, keys: { ...keys, key: keyOf([keys.key, project, test, ...row]) } }
    }
    const own = read([])
    this.#own = own.keys
    this.key = own.keys.alias
    this.givesAway = own.masked.secrets.filter(isDistinct)
    const isNamedHere = ({ name, value }: Variable): boolean =>
      !name && givenAway.has(value) && own.masked.secrets.includes(value)
    this.#present = once(() => variablesIn(plain, this.#variables()).filter((variable) => !isNamedHere(variable)))
    this.#readings = once(() =>
      waysToHide(this.#present(), this.#variables(), own.masked.pinned).map((hidden) =>
        hidden.length > 0 ? read(hidden) : own,
      ),
    )
    this.#earlierKeys = once(() => {
      const rules = { ignore: ignoreRules(plain, ignore), redact, sent: sentCredentials(request) }
      const requests = format1().earlierRequests(
        { ...plain, endpoint: endpointOf(request, []) },
        rules,
        this.safe().pinned,
      )
      return requests.map((earlier) => pinKey(KIND, BY, earlier, this.#trial))
    })
  }

  /** The values that no pin may hold. */
  secrets(): string[] {
    return this.#variables().flatMap(({ value, secret }) => (secret ? value : []))
  }

  /** What a miss should say of this request's variables, and of the turns before it. */
  missNote(): string {
    const turns = this.#background.history.length > 0 ? 'The earlier turns of its conversation count too. ' : ''
    return turns + sharedDummyNote(this.#present(), this.#variables())
  }

  /** Takes this request's place among identical ones. Its `key` changes when an answer gives one of its secrets away. */
  claim(served: Served): Repeat {
    return served.claim(this.#counted(), this.#background.known.length > 0 ? this.keys(FIRST) : [])
  }

  release(served: Served, at: Repeat): void {
    served.release(this.#counted(), at)
  }

  /** Conversations are counted for each test and row apart. */
  #counted(): PinKeys {
    return this.#background.isOwn ? { ...this.#own, alias: this.#own.key } : this.#own
  }

  keys(at: Repeat): PinKeys[] {
    return [this.#own, ...this.#readings().map(({ keys }) => keys)].map((keys) => keysAt(keys, at))
  }

  /** The alias finds the pin where a secret has another value, and the key where its variable is unset. */
  keysToStore(at: Repeat, old: Pin | undefined): StoredKeys {
    const [own, safe] = this.keys(at) as [PinKeys, PinKeys]
    const isGuess = this.#present().some((variable) => variable.secret && isGuessable(variable))
    return storedKeys((old?.version === 2 ? old : isGuess ? safe : own).key, safe, old)
  }

  /** A pin's own key matches where its variables are unset. Then nobody knows which text an answer has to repeat. */
  assertVariablesSet({ alias }: Pin, answer: Json): void {
    const isSet = (): boolean => this.#readings().some(({ keys }) => alias!.startsWith(keys.alias))
    if (!alias || isSet() || !JSON.stringify(answer).includes('[redacted:')) return
    throw new NotRunError(
      'the recorded answer repeats a secret, and its request held a secret variable, which is not set.',
      'Set the variable that the pin names, to its value or to a dummy that the app then uses. If it names none, name the secret in `redact`.',
    )
  }

  find(pins: PinCache, at: Repeat, served: Served): Found | undefined {
    const own = pins.get(keysAt(this.#own, at).key)
    if (own && !(own.version === 1 && own.alias) && own.answers.length > 0 && !pins.isBorrowed(own))
      return { pin: own, answer: own.answers[0]!, masked: this.safe }

    const { mode } = this.#settings
    // Format 1 has all the answers to a request on one line.
    const earlier = (): string[] => [...this.keys(FIRST).map(({ key }) => key), ...this.#earlierKeys()]
    const { test } = labelOf(this.#file, this.#settings)
    const isFree = (pin: Pin): boolean => !this.#background.isOwn || this.#mayTakeOver(pin, pins, test)
    const pin = pins.find(this.keys(at), mode, { earlier, test, isFree })
    if (pin?.version === 1 && !format1().stillHolds(pin, this.#present())) {
      pins.disregard(pin)
      return undefined
    }
    const answer = pin?.answers[pin.version === 1 ? served.answersFrom(pin) : 0]
    if (answer === undefined) return undefined
    const reading = this.#readings().find(({ keys }) => (pin!.alias ?? pin!.key).startsWith(keys.alias))
    return { pin: pin!, answer, masked: () => reading?.masked ?? this.safe() }
  }

  /** Whether a conversation that was opened under another key is free, as it is after its test was renamed. */
  #mayTakeOver(pin: Pin, pins: PinCache, test: string | undefined): boolean {
    const { mode } = this.#settings
    if (pins.isUsed(pin.key) || (mode !== 'replay' && pins.isBorrowed(pin))) return false
    return pin.test === test || (mode !== 'refresh' && pin.test !== undefined && !testNames(this.#file).has(pin.test))
  }
}
