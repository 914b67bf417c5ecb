import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { SERVICE_URLS } from '../src/gather/services/services'
import { generatedDocs } from './update-docs'

test.each(generatedDocs())('%s is up to date', (path, text) => {
  expect(readFileSync(path, 'utf8').replaceAll('\r\n', '\n'), 'Run `npm run generate`.').toBe(text)
})

test.each(Object.entries(SERVICE_URLS))('the privacy page names the host for %s', (_, url) => {
  expect(readFileSync('docs/privacy.md', 'utf8')).toContain(new URL(url).host)
})
