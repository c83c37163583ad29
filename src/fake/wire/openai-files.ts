import type OpenAI from 'openai'
import type { FileUploadOptions, FileUploadResult } from '../media-types.js'
import { json } from './answer.js'
import { isProviderHost } from './addresses.js'
import type { Call, Upload } from './call.js'
import { CREATED, given } from './normal-form.js'
import type { Route } from './route.js'

/** Many services have `/files`, so only OpenAI's own host or client counts. */
function recognises({ url, headers }: Call): boolean {
  const agent = headers().get('user-agent') ?? ''
  return /OpenAI\/|ai-sdk[/-]openai/.test(agent) || (isProviderHost(url.href) && url.hostname.includes('openai.'))
}

export const openaiFiles: Route[] = [
  {
    path: /\/files$/,
    recognises: (call) => recognises(call) && typeof call.body.file === 'object',
    async answer({ body }, { provider }) {
      const { filename: filePath, content } = body.file as Upload
      const purpose = body.purpose as string | undefined
      return json(encodeFile(await provider.files.upload(given<FileUploadOptions>({ filePath, purpose, content }))))
    },
  },
  {
    method: 'GET',
    path: /(?<!\/(?:vector_stores|containers)\/.*)\/files$/,
    recognises,
    answer: async (_, { provider }) =>
      json({ object: 'list', data: (await provider.files.list()).map(encodeFile), has_more: false }),
  },
  {
    method: 'GET',
    path: /(?<!\/(?:vector_stores|containers)\/.*)\/files\/([^/]+)(\/content)?$/,
    recognises,
    answer: async (_, { provider }, [, id, content]) =>
      content
        ? { headers: { 'content-type': 'application/octet-stream' }, body: await provider.files.content(id!) }
        : json(encodeFile(await provider.files.retrieve(id!))),
  },
  {
    method: 'DELETE',
    path: /(?<!\/(?:vector_stores|containers)\/.*)\/files\/([^/]+)$/,
    recognises,
    async answer(_, { provider }, [, id]) {
      await provider.files.delete(id!)
      return json({ id: id!, object: 'file', deleted: true } satisfies OpenAI.FileDeleted)
    },
  },
  {
    path: /\/vector_stores\/([^/]+)\/search$/,
    recognises: ({ body }) => 'query' in body,
    async answer({ body: { query } }, backend, [, vectorStoreId]) {
      backend.files.add({ method: 'search', args: { vectorStoreId, query } })
      const data = backend.hits.map(
        ({ text, source = '', score = 1 }, at): OpenAI.VectorStores.VectorStoreSearchResponse => ({
          file_id: `file-fake${at}`,
          filename: source,
          score,
          attributes: {},
          content: [{ type: 'text', text }],
        }),
      )
      return json({ object: 'vector_store.search_results.page', search_query: query, data, has_more: false })
    },
  },
]

function encodeFile({ purpose = 'user_data', ...file }: FileUploadResult): OpenAI.FileObject {
  return {
    ...file,
    object: 'file',
    created_at: CREATED,
    purpose: purpose as OpenAI.FileObject['purpose'],
    status: 'processed',
  }
}
