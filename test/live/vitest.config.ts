import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: { globalSetup: '../e2e/support/install.ts', testTimeout: 1_800_000, fileParallelism: false },
})
