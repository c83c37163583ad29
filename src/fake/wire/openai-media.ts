import type OpenAI from 'openai'
import type * as Media from '../media-types.js'
import { cut } from '../script/step.js'
import { json, sse } from './response.js'
import { isForMistral, type Upload } from './request.js'
import { CREATED, given } from './normal-form.js'
import type { Route } from './route.js'

export const openaiEmbeddings: Route = {
  path: /\/embeddings$/,
  recognises: ({ body, url }) =>
    'input' in body && ('model' in body || /\/deployments\/|\/models\/embeddings/.test(url.pathname)),
  async answer({ body }, { media }) {
    const { input, model = '', encoding_format } = body as Partial<OpenAI.EmbeddingCreateParams>
    const { embeddings } = await media.provider.embed({ input: decodeInput(input!), model })
    const encode = (vector: number[]): number[] =>
      encoding_format === 'base64' ? (Buffer.from(new Float32Array(vector).buffer).toString('base64') as never) : vector
    const response: OpenAI.CreateEmbeddingResponse = {
      object: 'list',
      model,
      data: embeddings.map((vector, index) => ({ object: 'embedding', index, embedding: encode(vector) })),
      usage: { prompt_tokens: 0, total_tokens: 0 },
    }
    // Mistral's client insists on an id.
    return json({ id: 'embd-fake', ...response })
  },
}

/** An input may be a list of token ids, which is then one text. */
function decodeInput(input: OpenAI.EmbeddingCreateParams['input']): string | string[] {
  return Array.isArray(input) && typeof input[0] !== 'number' ? input.map(String) : String(input)
}

export const openaiImages: Route = {
  path: /\/images\/(generations|edits)$/,
  recognises: ({ body }) => typeof body.prompt === 'string',
  async answer({ body }, { media }, [, action]) {
    const { prompt, model, size, n, response_format, stream } = body as unknown as OpenAI.ImageGenerateParams
    const { images } = await media.provider.generateImage(
      given<Media.ImageGenerationOptions>({ prompt, model, size, n: n && Number(n) }),
    )
    if (String(stream) === 'true') {
      const type = action === 'edits' ? 'image_edit.completed' : 'image_generation.completed'
      return sse(images.map(({ base64 }) => ({ type, b64_json: base64, created_at: CREATED })))
    }
    const data = images.map(({ base64 }) =>
      response_format === 'url' ? { url: `data:image/png;base64,${base64}` } : { b64_json: base64 },
    )
    return json({ created: CREATED, data } satisfies OpenAI.ImagesResponse)
  },
}

export const openaiSpeech: Route = {
  path: /\/audio\/speech$/,
  recognises: ({ body }) => typeof body.input === 'string',
  async answer({ body }, { media }) {
    const { input: text, model, voice, response_format } = body as unknown as OpenAI.Audio.SpeechCreateParams
    const { audio, format } = await media.provider.generateSpeech(
      given<Media.TextToSpeechOptions>({
        text,
        model,
        voice: typeof voice === 'object' ? voice.id : voice,
        format: response_format,
      }),
    )
    return { headers: { 'content-type': `audio/${format === 'mp3' ? 'mpeg' : format}` }, body: audio }
  },
}

export const openaiTranscription: Route = {
  path: /\/audio\/(?:transcriptions|translations)$/,
  recognises: ({ body }) => typeof body.file === 'object' && 'model' in body,
  async answer(request, { media }) {
    const { body } = request
    const { model, language, response_format: format = 'json', stream } = body as Record<string, string | undefined>
    const audio = (body.file as Upload).content
    const { text } = await media.provider.transcribe(given<Media.SpeechToTextOptions>({ audio, model, language }))
    if (stream === 'true') {
      return sse([
        ...cut(text).map((delta) => ({ type: 'transcript.text.delta', delta }) as const),
        { type: 'transcript.text.done', text },
      ] satisfies OpenAI.Audio.TranscriptionStreamEvent[])
    }
    if (!format.endsWith('json')) return { headers: { 'content-type': 'text/plain; charset=utf-8' }, body: text }
    if (isForMistral(request)) return json({ model, text, language: language ?? null, usage: {} })
    if (format === 'json') return json({ text } satisfies OpenAI.Audio.Transcription)
    const verbose = { text, language: language ?? 'english', duration: 0, segments: [] }
    return json(verbose satisfies OpenAI.Audio.TranscriptionVerbose)
  },
}
