import { mainGlobal } from '../../core/node.js'
import { isKnownEndpoint } from './endpoints.js'

const PROVIDER =
  /^https?:\/\/(?:[\w-]+\.)*?(?:api\.(?:openai\.com|anthropic\.com|cohere\.(?:com|ai)|mistral\.ai|groq\.com|x\.ai|deepseek\.com|together\.(?:xyz|ai)|voyageai\.com|fireworks\.ai|perplexity\.ai|cerebras\.ai|replicate\.com|elevenlabs\.io|deepgram\.com|portkey\.ai)|(?:openai|services\.ai)\.azure\.com|(?:generativelanguage|(?:[\w-]+-)?aiplatform)\.googleapis\.com|bedrock-(?:agent-)?runtime(?:-fips)?\.[\w.-]+\.amazonaws\.com|ai-gateway\.vercel\.sh|openrouter\.ai|router\.huggingface\.co|endpoints\.huggingface\.cloud)\.?(?::\d+)?(?:[/?#]|$)/i

const MODEL_PATH =
  /\/(?:completions|responses|messages|embeddings|moderations|images|audio|rerank|files|vector_stores|videos|models?|(?:language|embedding)-model|ai\/config|api\/(?:chat|generate|embed|tags|hello))\b|:[a-z]+(?:Content|Predict)/i

/** Paths that only a model's API has. */
export const SURE_PATH =
  /(?:\/chat\/completions|\/language-model|:\w+Content|\/model\/.+\/(?:converse(?:-stream)?|invoke(?:-with-\w+-stream)?))\/*(?:\?|$)/

/** The WebSockets of OpenAI's and Gemini's live APIs. */
const SOCKET = /\/(?:v1|openai)\/realtime\?(?:.*&)?(?:model|deployment|intent)=|[./]BidiGenerate[A-Z]/

/** Paths of a model's API that an app's own may have too. */
const LIKELY_PATH =
  /\/(?:completions|responses|messages|embeddings|moderations|rerank|audio\/(?:speech|transcriptions|translations)|images\/(?:generations|edits)|api\/(?:chat|generate|embed))\/*(?:\?|$)/

/** Those of them that are spelt just as a provider spells them. */
const PROVIDERS_PATH =
  /(?:(?<!\/api)\/(?:v1\/(?:completions|responses|messages|embeddings|moderations)|v2\/chat)|\/api\/(?:chat|generate|embed))\/*(?:\?|$)/

/** The user agents of the SDKs that talk to a model's provider and to nothing else. */
const PROVIDER_AGENT =
  /(?:OpenAI|Anthropic|Groq|cohere-ai|voyageai|elevenlabs-js|replicate-javascript|deepgram\/sdk|huggingface\/inference|ai-sdk[-/]provider-utils)\/|mistral-client|api\/bedrock-(?:agent-)?runtime/

/** The user agents of all the model SDKs. */
export const SDK_AGENT = new RegExp(`${PROVIDER_AGENT.source}|google-genai-sdk|ai-sdk|ollama-js`)

export const OLLAMA_PORT = '11434'

/** The content types that a model's API takes, or that a careless client gives its JSON. */
const PROMPT_TYPE = /^(?:application\/(?:json|x-www-form)|multipart\/form-data|text\/plain|$)/i

type Headers = Record<string, unknown>

/** Whether the address is on a model provider's own host. */
export function isProviderHost(url: string): boolean {
  return PROVIDER.test(url)
}

/** Whether every request to this address is a provider's business, whatever its method and body. */
export function isProviderAddress(url: string): boolean {
  return isProviderHost(url) || SOCKET.test(url)
}

/** Whether the address alone tells. */
export function isSurelyForModel(url: string, method: string): boolean {
  return isProviderAddress(url) || ((method === 'POST' || method === 'OPTIONS') && SURE_PATH.test(url))
}

/** Whether a provider's own SDK asks for a kept answer, or for work, which may cost money even if it names no model. */
export function isProviderJob(method: string, url: string, agent: string): boolean {
  return (method === 'POST' || /\/(?:responses|conversations|batches)\//.test(url)) && PROVIDER_AGENT.test(agent)
}

function hasPromptPath(url: string): boolean {
  return SURE_PATH.test(url) || LIKELY_PATH.test(url)
}

export function mayBePromptPath(url: string): boolean {
  return hasPromptPath(url) || isKnownEndpoint(url)
}

/** A quick test that lets most other requests through at once, with no body read and no codec loaded. */
export function mayBeForModel(url: string, body: unknown, agent: () => unknown): boolean {
  if (isProviderHost(url)) return true
  if (!/^https?:\/\//i.test(url)) return false
  const byPath = MODEL_PATH.test(url) || SOCKET.test(url) || isKnownEndpoint(url)
  const suspect = byPath || (typeof body === 'string' && body.includes('"model"')) || SDK_AGENT.test(String(agent()))
  // The `URL` of jest 29's jsdom has no `canParse`.
  return suspect && mainGlobal().URL.canParse(url)
}

/** Whether a request should wait until its body is whole. One that streams both ways would wait for ever. */
export function mayCarryPrompt(url: string, method: string, headers: Headers): boolean {
  if (isSurelyForModel(url, method)) return true
  const { 'user-agent': agent = '', 'content-type': type = '', expect } = headers as Record<string, string | undefined>
  if (!mayBeForModel(url, undefined, () => agent) || (expect && !PROVIDERS_PATH.test(url))) return false
  return method === 'POST' ? PROMPT_TYPE.test(type) : SDK_AGENT.test(agent)
}

/** Whether a request is surely for a model, where its body is no JSON or cannot be waited for. */
export function isModelRequest(url: string, method: string, headers: Headers, body: unknown): boolean {
  if (isSurelyForModel(url, method) || isProviderJob(method, url, String(headers['user-agent']))) return true
  if (method !== 'POST') return false
  const has = (field: string): boolean => Buffer.isBuffer(body) && body.includes(`"${field}"`)
  if (!hasPromptPath(url)) return isKnownEndpoint(url, has)
  if (url.includes(`:${OLLAMA_PORT}/`)) return true
  if ('anthropic-version' in headers || SDK_AGENT.test(String(headers['user-agent']))) return true
  return has('model') || isKnownEndpoint(url, has)
}
