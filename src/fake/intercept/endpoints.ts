/** A version in a path. Under `/api` it is far more likely to be that of an app's own service. */
const V = String.raw`(?<!/api)/v\d`
/** The start of a path, with or without its host. */
const ROOT = '^(?:https?://[^/]+)?'

/**
 * Well-known providers' endpoints that the fake does not answer, each with the fields that its request must have. With
 * both, a plain call is known at a proxy too, and an app's own route of the same name is left alone.
 */
const ENDPOINTS = (
  [
    // OpenAI, Azure OpenAI and compatible servers
    ['/completions', 'model prompt'],
    ['/completions', 'model messages'],
    ['/responses', 'model previous_response_id'],
    [`${V}/(?:completions|embeddings|audio/(?:speech|transcriptions|translations))`, 'model'],
    ['(?:/deployments/[^/]+|(?<!/api)/v1)/completions', 'prompt'],
    ['(?<!/api)/v1/embeddings', 'input'],
    [String.raw`/v1/responses(?:/\w+)?`, 'model'],
    [`${V}/videos(?:/generations)?`, 'model prompt'],
    [`${V}/images/variations`, 'image'],
    ['/threads(?:/[^/]+)?/runs', 'assistant_id'],
    ['/batches', 'input_file_id'],
    ['/fine_tuning/jobs', 'model'],
    [`${V}/realtime/(?:client_secrets|sessions|calls)`, ''],
    // Anthropic
    [`${V}/complete`, 'model prompt'],
    [`${V}/messages/batches`, 'requests'],
    // Cohere
    ['(?<!/api)/v2/chat', 'model messages'],
    ['(?<!/api)/v1/chat', 'model message'],
    [`${V}/embed`, 'model input_type'],
    [`${V}/embed`, 'model texts'],
    [`${V}/generate`, 'model prompt'],
    [`(?:${ROOT}|${V})/rerank`, 'model query'],
    // Mistral, and Cohere's and Voyage's like endpoints
    ['/agents/completions', 'agent_id'],
    [`${V}/conversations`, 'agent_id inputs'],
    [`${V}/(?:conversations|classify|(?:multimodal|contextualized)embeddings)`, 'model inputs'],
    [`${V}/(?:chat/)?classifications`, 'model input'],
    [`${V}/(?:ocr|parse)`, 'model document'],
    // Gemini and Vertex AI
    [String.raw`/(?:publishers/[^/]+|v1(?:alpha|beta))/models/[^/]+:\w*[pP]redict\w*`, ''],
    [`${V}(?:alpha|beta)?/interactions`, 'model input'],
    [`${V}(?:alpha|beta)?/interactions`, 'agent input'],
    ['/cachedContents', 'model'],
    ['/upload/v1(?:alpha|beta)/files', ''],
    // SageMaker and Databricks, which serve other kinds of model too
    ['/(?:serving-)?endpoints/[^/]+/invocations(?:-response-stream)?', 'messages'],
    ['/endpoints/[^/]+/invocations(?:-response-stream)?', 'inputs'],
    // llama.cpp, Hugging Face, Portkey, Workers AI, Replicate and ElevenLabs
    ['/(?:completion|infill)', 'n_predict'],
    [`${ROOT}/generate(?:_stream)?`, 'inputs parameters'],
    [`${V}/prompts/[^/]+/completions`, 'variables'],
    ['/(?:ai/run|workers-ai)/@.+', ''],
    [`${V}/predictions`, 'version input'],
    [`${V}/(?:models|deployments)/[^/]+/[^/]+/predictions`, 'input'],
    [`${V}/text-to-speech/.+`, 'model_id text'],
    [String.raw`${V}/text-to-speech/\w{20}(?:/.+)?`, 'text'],
  ] as const
).map(([path, fields]) => ({ path: new RegExp(`${path}/*$`), fields: fields.match(/\w+/g) ?? [] }))

/** Whether a `POST` to this address is for one of them. Without `has`, whether it could be. */
export function isKnownEndpoint(url: string, has: (field: string) => boolean = () => true): boolean {
  const address = url.split('?', 1)[0]!
  return ENDPOINTS.some(({ path, fields }) => path.test(address) && fields.every(has))
}
