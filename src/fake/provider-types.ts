import type * as Media from './media-types.js'
import type { ProviderRequestOptions, ProviderResponse, StreamChunk } from './types.js'

/** Direct access to a fake, for code that has its own provider interface. It shares the SDK clients' script. */
export interface AiFakeProvider {
  /** Answers a prompt. */
  generate(request: ProviderRequestOptions): Promise<ProviderResponse>
  /** Answers a prompt in chunks. */
  stream(request: ProviderRequestOptions): AsyncIterable<StreamChunk>
  /** Returns `n` images. */
  generateImage(options: Media.ImageGenerationOptions): Promise<{ images: { base64: string }[] }>
  /** Returns speech. */
  generateSpeech(options: Media.TextToSpeechOptions): Promise<{ audio: Buffer; format: string }>
  /** Returns a transcription. */
  transcribe(options: Media.SpeechToTextOptions): Promise<{ text: string }>
  /** Returns one vector for each input. */
  embed(options: Media.EmbeddingOptions): Promise<{ embeddings: number[][] }>
  /** Orders documents. */
  rerank(options: Media.RerankingOptions): Promise<Media.RerankingResult>
  /** Files, kept in memory. An id that was never uploaded rejects with status 404. */
  files: {
    /** Stores a file. */
    upload(options: Media.FileUploadOptions): Promise<Media.FileUploadResult>
    /** The stored files. */
    list(): Promise<Media.FileUploadResult[]>
    /** One stored file. */
    retrieve(fileId: string): Promise<Media.FileUploadResult>
    /** A stored file's bytes. */
    content(fileId: string): Promise<Buffer>
    /** Removes a stored file. */
    delete(fileId: string): Promise<void>
  }
}

/** A fake on a loopback port. */
export interface AiFakeServer {
  /** Such as `http://127.0.0.1:49152`. It works as a base URL with or without `/v1`. */
  url: string
  /** The port, picked by the system. */
  port: number
  /** Base URLs and placeholder keys that point a child process's OpenAI, Anthropic and Gemini clients here. */
  env: Record<string, string>
  /** Stops the server early. */
  close(): void
}
