import { library } from '../../core/node.js'
import { type Json, parseObject } from '../../core/plain.js'

const eventSource = library<typeof import('eventsource-parser')>('eventsource-parser')

/** One server-sent event, with its data parsed where that is JSON. */
export type Event = { event?: string; data: Json }

export function parseEvents(text: string): Event[] {
  const events: Event[] = []
  const parser = eventSource().createParser({
    onEvent: ({ event, data }) => events.push({ ...(event && { event }), data: parseObject(data) ?? data }),
  })
  // Some servers end the last event with no blank line.
  parser.feed(`${text}\n\n`)
  return events
}

export function formatEvent({ event, data }: Event): string {
  const text = typeof data === 'string' ? data.replaceAll('\n', '\ndata: ') : JSON.stringify(data)
  return `${event ? `event: ${event}\n` : ''}data: ${text}\n\n`
}

/** Turns a piece of an answer into what its pin holds. */
export type Scrub = (json: Json) => Json

type Holder = Record<string, Json>

const DELTA_FIELDS = new Set([
  'content',
  'text',
  'delta',
  'arguments',
  'partial_json',
  'thinking',
  'reasoning_content',
  'reasoning',
  'reasoning_text',
  'summary',
  'transcript',
  'refusal',
  'response',
  'generation',
  'outputText',
  'input',
])

/** Fields that hold a tool's arguments. As objects they come whole, and their keys are the app's. */
export const ARGUMENTS = new Set(['input', 'args', 'arguments'])

/** Fields that say which text a piece belongs to: the answer, the reasoning, or the arguments of one tool call. */
function laneOf(holder: Holder): Json[] {
  const fields = Object.keys(holder).filter((field) => /index$|^thought$|^toolCallId$/i.test(field))
  // Only the first delta of a tool call has its type. In the AI SDK's stream, a delta has the id of its text.
  if (!('function' in holder)) fields.push('type')
  if (typeof holder.delta === 'string') fields.push('id')
  return fields.map((field) => holder[field] ?? null)
}

export interface Piece {
  holder: Holder
  field: string
  lane: string
}

export function* piecesOf(json: Json, path = ''): Generator<Piece> {
  if (json === null || typeof json !== 'object') return
  const holder = json as Holder
  const place = path + JSON.stringify(laneOf(holder))
  for (const [field, child] of Object.entries(holder)) {
    if (typeof child === 'string' && DELTA_FIELDS.has(field)) yield { holder, field, lane: place + field }
    else if (!ARGUMENTS.has(field)) yield* piecesOf(child, place + field)
  }
}

/** A secret that a model repeats arrives in pieces, so each run of them is checked whole, and then cut up again. */
export function scrubEvents(events: Event[], scrub: Scrub): Event[] {
  const all = (list: Event[]): Piece[] => list.flatMap(({ data }) => [...piecesOf(data)])
  const pieces = all(events).map((piece, at) => ({ ...piece, at, text: piece.holder[piece.field] as string }))
  const runs = [...Map.groupBy(pieces, ({ lane }) => lane).values()]
  // Half of an ordinary text may look like a secret, so the events go without their pieces.
  for (const { holder, field } of pieces) holder[field] = ''
  const whole = { events, runs: runs.map((run) => ({ text: run.map(({ text }) => text).join('') })) }
  const safe = scrub(whole) as typeof whole
  const places = all(safe.events).filter(({ holder, field }) => holder[field] === '')
  for (const [number, run] of runs.entries()) {
    const texts = cutAlike(
      safe.runs[number]!.text,
      run.map(({ text }) => text),
    )
    for (const [index, { at }] of run.entries()) places[at]!.holder[places[at]!.field] = texts[index]!
  }
  return safe.events
}

const STAND_IN = /(\[(?:redacted|ignored)[:\d]*]?)/

/** Cuts a text where it was cut before parts of it were replaced. A stand-in goes whole into the piece where it starts. */
function cutAlike(text: string, pieces: string[]): string[] {
  const original = pieces.join('')
  if (text === original) return pieces
  const kept: { from: number; to: number; length: number }[] = []
  let [from, to] = [0, 0]
  for (const [at, part] of text.split(STAND_IN).entries()) {
    if (at % 2 === 0) {
      const isLast = to + part.length === text.length
      from = isLast ? original.length - part.length : Math.max(from, original.indexOf(part, from))
      kept.push({ from, to, length: part.length })
      from += part.length
    }
    to += part.length
  }
  let [cut, end, next] = [0, 0, 0]
  return pieces.map(({ length }) => {
    cut += length
    while (cut > kept[next]!.from + kept[next]!.length) next++
    return text.slice(end, (end = kept[next]!.to + Math.max(0, cut - kept[next]!.from)))
  })
}
