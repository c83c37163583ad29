import { builtin } from '../../core/node.js'
import { type Json, parseObject } from '../../core/plain.js'
import type { WireResponse } from './response.js'

export const AWS_EVENT_STREAM = 'application/vnd.amazon.eventstream'

const STRING_HEADER = 7
/** A frame starts with its length, its headers' length and their checksum, and ends with another checksum. */
const [PRELUDE, CHECKSUM] = [12, 4]

/** AWS's binary event stream. Each event is an object whose one field names its type. */
export function awsEventStream(events: Iterable<object | string>): WireResponse {
  function* frames(): Generator<Buffer> {
    for (const event of events) for (const [type, payload] of Object.entries(event)) yield frame(type, encoded(payload))
  }
  return { headers: { 'content-type': AWS_EVENT_STREAM }, body: frames() }
}

/** The events that `awsEventStream` takes. Returns nothing for a stream that is cut short or holds an exception. */
export function readAwsEventStream(bytes: Buffer): Json[] | undefined {
  const events: Json[] = []
  for (let rest = bytes; rest.length > 0;) {
    const length = rest.length < PRELUDE ? 0 : rest.readUInt32BE(0)
    if (length < PRELUDE + CHECKSUM || length > rest.length) return undefined
    const bodyAt = PRELUDE + rest.readUInt32BE(4)
    const type = eventTypeOf(rest.subarray(PRELUDE, bodyAt))
    const payload = parseObject(rest.toString('utf8', bodyAt, length - CHECKSUM))
    if (!type || !payload) return undefined
    events.push({ [type]: decoded(payload as Fields) })
    rest = rest.subarray(length)
  }
  return events
}

type Fields = Record<string, Json>

/** Without the random padding `p`, and with what a model or an agent says in base64 as `$json` or `$text`. */
function decoded(payload: Fields): Fields {
  delete payload.p
  const { bytes: base64, ...rest } = payload
  const bytes = typeof base64 === 'string' && Buffer.from(base64, 'base64')
  if (!bytes || !builtin('node:buffer').isUtf8(bytes)) return payload
  const text = bytes.toString()
  const json = parseObject(text)
  return { ...rest, ...(json && JSON.stringify(json) === text ? { $json: json } : { $text: { text } }) }
}

function encoded({ $json, $text, ...rest }: Fields): Fields {
  const text = $json ? JSON.stringify($json) : ($text as { text: string } | undefined)?.text
  return text === undefined ? rest : { bytes: Buffer.from(text).toString('base64'), ...rest }
}

/** An exception has no such header. */
function eventTypeOf(headers: Buffer): string | undefined {
  const start = header(':event-type', '').subarray(0, -1)
  const found = headers.indexOf(start)
  const at = found + start.length + 1
  return found < 0 ? undefined : headers.toString('utf8', at, at + headers[at - 1]!)
}

function frame(type: string, payload: unknown): Buffer {
  const headers = Buffer.concat([
    header(':event-type', type),
    header(':content-type', 'application/json'),
    header(':message-type', 'event'),
  ])
  const body = Buffer.from(JSON.stringify(payload))
  const lengths = [uint32(PRELUDE + headers.length + body.length + CHECKSUM), uint32(headers.length)]
  return withChecksum([withChecksum(lengths), headers, body])
}

function header(name: string, value: string): Buffer {
  return Buffer.from([name.length, ...Buffer.from(name), STRING_HEADER, 0, value.length, ...Buffer.from(value)])
}

function withChecksum(parts: Buffer[]): Buffer {
  const bytes = Buffer.concat(parts)
  return Buffer.concat([bytes, uint32(builtin('node:zlib').crc32(bytes))])
}

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4)
  bytes.writeUInt32BE(value)
  return bytes
}
