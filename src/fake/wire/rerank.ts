import type { RerankingOptions } from '../media-types.js'
import { json } from './response.js'
import { given } from './normal-form.js'
import type { Route } from './route.js'

interface Body {
  query: string
  documents: (string | { text?: string })[]
  model?: string
  top_n?: number
  top_k?: number
  return_documents?: boolean
}

/** Cohere's protocol, which Jina, vLLM and llama.cpp also speak. */
export const rerank: Route = {
  path: /\/rerank$/,
  recognises: ({ body }) => typeof body.query === 'string' && Array.isArray(body.documents),
  error: (_, message) => ({ message }),
  async answer({ body }, { media }) {
    const { query, documents: items, model, top_k, top_n: topK = top_k, return_documents } = body as unknown as Body
    const documents = items.map((item) => (typeof item === 'string' ? item : (item.text ?? JSON.stringify(item))))
    const { results } = await media.provider.rerank(given<RerankingOptions>({ query, documents, model, topK }))
    const ranked = results.map(({ index, relevanceScore, document }) => ({
      index,
      relevance_score: relevanceScore,
      ...(return_documents && { document: { text: document } }),
    }))
    return json({
      id: 'rerank-fake',
      results: ranked,
      meta: { api_version: { version: '2' }, billed_units: { search_units: 1 } },
      // Voyage reads the first of these, and Together needs the second.
      data: ranked.map((one, at) => ({ ...one, document: one.document && results[at]!.document })),
      usage: { prompt_tokens: 0, completion_tokens: 0, total_tokens: 0 },
    })
  },
}
