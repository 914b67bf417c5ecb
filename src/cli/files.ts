import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { getSystemErrorMap } from 'node:util'
import { LIMITS } from '../core/limits'
import { causeOf } from '../core/text'
import type { Store } from '../gather/services/http'

function fileError(action: string, path: string, error: unknown): Error {
  const [, cause = causeOf(error)] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? []
  return new Error(`Could not ${action} "${path}": ${cause}.`)
}

/** A file's bytes, or standard input's for "-". It stops reading just past the limit. */
export async function readInput(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      chunks.push(chunk)
      size += chunk.length
      if (size > LIMITS.importedFileBytes) break
    }
  } catch (error) {
    throw fileError('read', path, error)
  }
  return Buffer.concat(chunks)
}

export const writeOutput = (path: string, text: string): Promise<void> =>
  writeFile(path, text).catch((error) => Promise.reject(fileError('write', path, error)))

/** Keeps downloaded lists in the user's cache folder. */
export function cacheStore(): Store {
  const folder = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'plainsign')
  const pathOf = (key: string) => join(folder, `${createHash('sha256').update(key).digest('hex').slice(0, 24)}.json`)
  return {
    get: (key) =>
      readFile(pathOf(key), 'utf8')
        .then(JSON.parse)
        .catch(() => undefined),
    async set(key, value) {
      const partial = `${pathOf(key)}.${process.pid}`
      await mkdir(folder, { recursive: true })
      await writeFile(partial, JSON.stringify(value))
      await rename(partial, pathOf(key))
    },
  }
}
