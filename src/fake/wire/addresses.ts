const PROVIDER =
  /^https?:\/\/(?:[\w-]+\.)*?(?:api\.(?:openai\.com|anthropic\.com|cohere\.(?:com|ai)|mistral\.ai|groq\.com|x\.ai|deepseek\.com|together\.(?:xyz|ai)|voyageai\.com|fireworks\.ai|perplexity\.ai)|openai\.azure\.com|(?:generativelanguage|(?:[\w-]+-)?aiplatform)\.googleapis\.com|bedrock-runtime\.[\w-]+\.amazonaws\.com|ai-gateway\.vercel\.sh|openrouter\.ai)\.?(?::\d+)?(?:[/?#]|$)/i

const MODEL_PATH =
  /\/(?:completions|responses|messages|embeddings|moderations|images|audio|rerank|files|vector_stores)\b|:[a-z]+(?:Content|Predict)/i

/** Whether the address is on a model provider's own host. */
export function isProviderHost(url: string): boolean {
  return PROVIDER.test(url)
}

/** A quick test that lets most other requests through at once, with no body read and no codec loaded. */
export function mayBeForModel(url: string): boolean {
  return isProviderHost(url) || (/^https?:\/\//i.test(url) && MODEL_PATH.test(url) && URL.canParse(url))
}
