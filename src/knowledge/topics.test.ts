import { readFileSync } from 'node:fs'
import { toEventSelector } from 'viem'
import { expect, test } from 'vitest'
import { TOPICS } from './topics'

test('each topic is the hash of the signature that is written above it', () => {
  const documented = readFileSync('src/knowledge/topics.ts', 'utf8').matchAll(/\/\*\* (\w+\(.*\)) \*\/\s+(\w+):/g)
  expect(TOPICS).toEqual(
    Object.fromEntries([...documented].map(([, signature, name]) => [name, toEventSelector(signature)])),
  )
})
