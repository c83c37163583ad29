import { defineConfig } from 'vitest/config'

// Apart from `npm test`, which needs nothing but Node. Run it with `npx vitest run --root test/browser`.
export default defineConfig({ test: { include: ['*.browser.ts'], testTimeout: 60_000, hookTimeout: 60_000 } })
