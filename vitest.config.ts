import { defineConfig } from 'vitest/config'
import { defineEngineId } from './scripts/engine-id.ts'

export default defineConfig({
  define: defineEngineId(),
  test: { include: ['{src,scripts,test}/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
})
