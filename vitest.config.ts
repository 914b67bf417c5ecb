import { defineConfig } from 'vitest/config'
import { defineEngineId } from './scripts/engine-id.ts'

/** It replaces modules, so it needs its own copy of the engine. The others share one, which takes seconds to load. */
const ISOLATED = ['test/wording.test.ts']

export default defineConfig({
  define: defineEngineId(),
  // The tables are large, and parsing them is far quicker than compiling them.
  json: { stringify: true },
  test: {
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: { name: 'shared', include: ['{src,scripts,test}/**/*.test.ts'], exclude: ISOLATED, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
})
