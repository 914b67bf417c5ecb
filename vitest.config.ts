import { defineConfig } from 'vitest/config'

export default defineConfig({
  define: defineEngineId(),
  test: { include: ['{src,scripts,test}/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
})
