/** A request for images. */
export interface ImageGenerationOptions {
  /** What to draw. */
  prompt: string
  /** The model that was asked for. */
  model?: string
  /** Such as `1024x1024`. */
  size?: string
  /** How many. Default: 1. */
  n?: number
}

/** A request for speech. */
export interface TextToSpeechOptions {
  /** What to say. */
  text: string
  /** The model that was asked for. */
  model?: string
  /** The voice's name. */
  voice?: string
  /** Such as `mp3`. */
  format?: string
}

/** A request for a transcription. */
export interface SpeechToTextOptions {
  /** The recording. From an SDK it is always the bytes. */
  audio: Buffer | string
  /** The model that was asked for. */
  model?: string
  /** The spoken language, such as `en`. */
  language?: string
}

/** A request for embeddings. */
export interface EmbeddingOptions {
  /** The text or texts. */
  input: string | string[]
  /** The model that was asked for. */
  model: string
}

/** A request to order documents by relevance. */
export interface RerankingOptions {
  /** What they should be relevant to. */
  query: string
  /** The documents' texts. */
  documents: string[]
  /** The model that was asked for. */
  model?: string
  /** How many results to keep. */
  topK?: number
}

/** Documents in order of relevance. */
export interface RerankingResult {
  /** Best first. `index` is the document's place in the request. */
  results: { index: number; relevanceScore: number; document: string }[]
}

/** A request to store a file. */
export interface FileUploadOptions {
  /** The file's path, which is never read. From an SDK it is the file's name. */
  filePath: string
  /** What the file is for, such as `assistants`. */
  purpose?: string
  /** The file's bytes. */
  content?: Buffer
}

/** A stored file. */
export interface FileUploadResult {
  /** The provider's id for it. */
  id: string
  /** Its name. */
  filename: string
  /** Its size. */
  bytes: number
  /** What it is for. */
  purpose?: string
}

/** One operation on stored files. */
export interface FileCall {
  /** `upload`, `list`, `retrieve`, `content`, `delete` or `search`. */
  method: string
  /** The upload's options, `{ fileId }`, or for a search `{ vectorStoreId, query }`. */
  args: unknown
}
