import { expectAgent } from 'expect-agent/plugin'
import { defineConfig } from 'vitest/config'

export default defineConfig({ plugins: [expectAgent()], test: { setupFiles: 'test/setup.ts' } })
