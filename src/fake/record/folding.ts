// A stream wraps every few characters in an event of their own. A pin holds each run of like events as one, with the
// whole text, so that it is small and a reviewer can read it.
import { type Event, type Piece, piecesOf } from './events.js'

/**
 * `cuts` has the length of each piece of the text, as in `4 3:1,2 5`. After a colon stands by how much the counters of
 * an event grow, from that piece on.
 */
export type Folded = Event & { cuts?: string }

/** Padding and times, which differ from one event to the next. A run keeps those of its first event. */
const NOISE = { obfuscation: 0, p: 0, created: 0, created_at: 0 }

/** The number of an event, or a count of tokens so far, in JSON. */
const COUNTER = /(?<="(?:sequence_number|\w{1,40}_tokens|\w{0,40}[tT]okenCount)":)\d{1,12}(?=[,}])/g

/** The one piece of text that an event carries. Nothing if it has none, or several. */
function pieceOf({ data }: Event): Piece | undefined {
  const filled = [...piecesOf(data)].filter(({ holder, field }) => holder[field] !== '')
  return filled.length === 1 ? filled[0] : undefined
}

interface Unit {
  event: Event
  /** The same for events that can be folded into one. Nothing for one that cannot. */
  shape?: string
  text: string
  counters: number[]
}

/** An event, with `text` in the place of its piece. */
function withText(event: Event, text: string): Event {
  const copy = JSON.parse(JSON.stringify(event)) as Event
  const { holder, field } = pieceOf(copy)!
  holder[field] = text
  return copy
}

function toUnit(event: Event): Unit {
  const piece = pieceOf(event)
  if (!piece) return { event, text: '', counters: [] }
  const blank = withText(event, '')
  const shape = JSON.stringify([blank.event, piece.lane, { ...(blank.data as object), ...NOISE }]).replace(COUNTER, '0')
  const counters = JSON.stringify(event).match(COUNTER)?.map(Number) ?? []
  return { event, shape, text: piece.holder[piece.field] as string, counters }
}

function cutsOf(run: Unit[]): string {
  const steps = run.map(({ counters }, at) =>
    at > 0 ? counters.map((count, n) => count - run[at - 1]!.counters[n]!).join() : '',
  )
  return run
    .map(({ text }, at) => (at > 0 && steps[at] !== steps[at - 1] ? `${text.length}:${steps[at]}` : text.length))
    .join(' ')
}

export function foldEvents(events: Event[]): Folded[] {
  const runs: Unit[][] = []
  for (const unit of events.map(toUnit)) {
    if (unit.shape && unit.shape === runs.at(-1)?.[0]!.shape) runs.at(-1)!.push(unit)
    else runs.push([unit])
  }
  return runs.map((run) =>
    run.length === 1
      ? run[0]!.event
      : { ...withText(run[0]!.event, run.map(({ text }) => text).join('')), cuts: cutsOf(run) },
  )
}

export function unfoldEvents(events: Folded[]): Event[] {
  return events.flatMap(({ cuts, ...event }) => {
    const piece = cuts && pieceOf(event)
    if (!piece) return event
    const { holder, field } = piece
    const text = holder[field] as string
    let [done, steps, grown] = [0, [] as number[], [] as number[]]
    return cuts.split(' ').map((cut, at, { length: count }) => {
      const [length, newSteps] = cut.split(':')
      steps = newSteps?.split(',').map(Number) ?? steps
      grown = steps.map((step, n) => (grown[n] ?? 0) + step)
      // The last takes the rest, in case someone has edited the text.
      holder[field] = text.slice(done, at < count - 1 ? (done += Number(length)) : undefined)
      const added = grown.values()
      return JSON.parse(
        JSON.stringify(event).replace(COUNTER, (first) => `${Number(first) + (added.next().value || 0)}`),
      ) as Event
    })
  })
}
