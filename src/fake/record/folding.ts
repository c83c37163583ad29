// A stream wraps every few characters in an event of their own. A pin holds each run of like events as one, with the
// whole text, so that it is small and a reviewer can read it.
import { type Json, parseObject } from '../../core/plain.js'
import { isRecord } from '../../core/text.js'
import { type Event, type Piece, piecesOf } from './events.js'

/** `cuts` has the length of each piece of the text, as in `4 3 5`. */
export type Folded = Event & { cuts?: string }

/** Padding and times, which differ from one event to the next. A run keeps those of its first event. */
const NOISE = { obfuscation: 0, p: 0, created: 0, created_at: 0 }

const copyOf = (event: Event): Event => parseObject(JSON.stringify(event)) as Event

/** The one piece of text that an event carries. Nothing if it has none, or several. */
function pieceOf({ data }: Event): Piece | undefined {
  const filled = [...piecesOf(data)].filter(({ holder, field }) => holder[field] !== '')
  return filled.length === 1 ? filled[0] : undefined
}

/** OpenAI's Responses API numbers its events. */
function renumbered(data: Json, by: number): Json {
  const number = isRecord(data) && data.sequence_number
  return typeof number === 'number' ? { ...(data as object), sequence_number: number + by } : data
}

export function foldEvents(events: Event[]): Folded[] {
  const folded: Folded[] = []
  let run: { shape: string; piece: Piece } | undefined
  for (const [at, event] of events.map(copyOf).entries()) {
    const piece = pieceOf(event)
    if (!piece) {
      folded.push(event)
      run = undefined
      continue
    }
    const text = piece.holder[piece.field] as string
    piece.holder[piece.field] = '?'
    const shape = JSON.stringify([event.event, { ...(renumbered(event.data, -at) as object), ...NOISE }])
    if (run?.shape === shape) {
      const [first, { holder, field }] = [folded.at(-1)!, run.piece]
      first.cuts = `${first.cuts ?? (holder[field] as string).length} ${text.length}`
      holder[field] = (holder[field] as string) + text
    } else {
      piece.holder[piece.field] = text
      folded.push(event)
      run = { shape, piece }
    }
  }
  return folded
}

export function unfoldEvents(events: Folded[]): Event[] {
  return events.flatMap(({ cuts, ...event }) => {
    const piece = cuts && pieceOf(event)
    if (!piece) return event
    const [text, lengths] = [piece.holder[piece.field] as string, cuts.split(' ').map(Number)]
    let done = 0
    return lengths.map((length, at) => {
      // The last takes the rest, in case someone has edited the text.
      piece.holder[piece.field] = text.slice(done, at < lengths.length - 1 ? (done += length) : undefined)
      return copyOf({ ...event, data: renumbered(event.data, at) })
    })
  })
}
