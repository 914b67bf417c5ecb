import { createHash } from 'node:crypto'
import { buildSync } from 'esbuild'

/**
 * esbuild's `define` for the engine's id: a hash of all the code and tables that judging reaches.
 * They are minified first, so that a comment or a line ending makes no new engine.
 */
export function defineEngineId(entry = 'src/review/judge.ts'): { PLAINSIGN_ENGINE: string } {
  const { outputFiles } = buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    format: 'esm',
    packages: 'external',
    write: false,
  })
  const hash = createHash('sha256').update(outputFiles.map(({ text }) => text).join(''))
  return { PLAINSIGN_ENGINE: JSON.stringify(hash.digest('hex').slice(0, 16)) }
}
