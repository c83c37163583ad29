/**
 * Copied as text into each CommonJS file, where it wraps every `require` of another chunk.
 *
 * Jest 30 refuses to load a file between tests, and takes the end of any concurrent test for that, while others still
 * run. A chunk that is first needed then is evaluated here, and kept where every other chunk finds it.
 */
export function loadChunk(id, viaRequire) {
  const key = Symbol.for('expect-agent.chunks')
  const path = process.getBuiltinModule('node:path')
  const file = path.join(__dirname, id)
  const known = globalThis[key]?.get(file)
  if (known) return known.exports
  try {
    return viaRequire()
  } catch (error) {
    if (!String(error?.message).includes('outside of the scope of the test code')) throw error
  }

  const folder = path.dirname(file)
  const chunk = { exports: {} }
  const source = process.getBuiltinModule('node:fs').readFileSync(file, 'utf8')
  const requireBeside = (other) => require(other.startsWith('.') ? path.join(folder, other) : other)
  // oxlint-disable-next-line typescript/no-implied-eval -- the one way to run our own file inside jest's sandbox
  const run = new Function('exports', 'require', '__filename', '__dirname', `${source}\n//# sourceURL=${file}`)
  ;(globalThis[key] ??= new Map()).set(file, chunk)
  run(chunk.exports, requireBeside, file, folder)
  return chunk.exports
}
