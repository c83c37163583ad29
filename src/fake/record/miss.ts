import { diffText } from '../../core/diff.js'
import { NotRunError } from '../../core/errors.js'
import { show } from '../../core/plain.js'
import { clip, count } from '../../core/text.js'
import type { PinCache } from '../../pins/cache.js'
import type { Pin } from '../../pins/format.js'
import { type RedactPatterns, textRedactor } from '../../secrets/redact.js'
import { KIND } from './lookup.js'
import type { Parts } from './parts.js'
import type { PinnedRequest } from './pinned-request.js'

const REMEDY = 'Run this test locally with a key (mode record), and commit the pin file.'

// Finding the nearest pin reads them all, and nobody reads more diffs than this.
const MAX_DIFFS = 100
const NEAR_TURNS = 3

/** The pinned requests to compare a miss with: those of about the same turn of its test, or else all. */
export type NearRequests = (test: string | undefined, turn: number) => PinnedRequest[]

export function nearRequests(pins: PinCache, parts: Parts): NearRequests {
  const requests = new WeakMap<Pin, PinnedRequest>()
  const unpack = (pin: Pin): PinnedRequest => ({
    endpoint: pin.endpoint as string,
    request: parts.unpack(pin.request ?? null, String),
  })
  let misses = 0
  return (test, turn) => {
    const calls = misses++ < MAX_DIFFS ? [...pins.all()].filter(({ kind }) => kind === KIND) : []
    const near = calls.filter((pin) => pin.test === test && Math.abs(Number(pin.turn) - turn) <= NEAR_TURNS)
    return (near.length > 0 ? near : calls).map((pin) => requests.getOrInsertComputed(pin, unpack))
  }
}

/** The error for a request that replay has no pin for. `note` comes before the remedy. */
export function missError(
  request: PinnedRequest,
  file: string,
  pins: PinnedRequest[],
  redact: RedactPatterns,
  note: string,
): NotRunError {
  const pin = nearest(request, pins)
  // A pin may be older than the rule that hides a secret in it.
  const detail = pin
    ? `- nearest pinned request\n+ this request\n\n${diffText(textRedactor(redact)(describe(pin)), describe(request))}\n\n` +
      'If the difference is volatile, such as a date, mask it with AiFake.record({ ignore }).'
    : clip(describe(request), 600)
  return new NotRunError(
    `mode is replay, and ${file} has no recording of this ${request.endpoint}.\n\n${detail}`,
    note + REMEDY,
  )
}

/** The error for a request that was made more often than when it was recorded. */
export function exhaustedError({ endpoint }: PinnedRequest, file: string, pinned: number): NotRunError {
  const reason = `this test sent the same ${endpoint} ${pinned + 1} times, and ${file} has ${count(pinned, 'answer')} to it`
  return new NotRunError(`mode is replay, ${reason}.`, REMEDY)
}

function describe({ endpoint, request }: PinnedRequest): string {
  return `${endpoint}\n${show(request).replace(/\\./g, (escape) => (escape === '\\n' ? '\n' : escape))}`
}

const wordsOfPins = new WeakMap<PinnedRequest, Set<string>>()
const wordsOf = (asked: PinnedRequest): Set<string> => new Set(describe(asked).split(/[^\p{L}\p{N}]+/u))

/** The pin with the largest share of words in common. */
function nearest(request: PinnedRequest, pins: PinnedRequest[]): PinnedRequest | undefined {
  const words = wordsOf(request)
  let best: { pin: PinnedRequest; share: number } | undefined
  for (const pin of pins) {
    const theirs = wordsOfPins.getOrInsertComputed(pin, wordsOf)
    const common = words.intersection(theirs).size
    const share = common / (words.size + theirs.size - common)
    if (!best || share > best.share) best = { pin, share }
  }
  return best?.pin
}
