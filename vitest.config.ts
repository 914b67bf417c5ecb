import { defineConfig } from 'vitest/config'
import { defineEngineId } from './scripts/engine-id.ts'

export default defineConfig({
  define: defineEngineId(),
  // The tables are large, and parsing them is far quicker than compiling them.
  json: { stringify: true, namedExports: false },
  test: {
    maxWorkers: '100%',
    include: ['{src,scripts,test}/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
