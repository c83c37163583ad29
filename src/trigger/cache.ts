/** What has been read so far. Keep one for each test file, and treat its content as private. */
export type CatalogueCache = Map<unknown, unknown>

export function cached<T>(cache: CatalogueCache, key: unknown, create: () => T): T {
  if (!cache.has(key)) cache.set(key, create())
  return cache.get(key) as T
}
