import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { defineEngineId } from './engine-id'

function idOf(code, table) {
  const folder = mkdtempSync(join(tmpdir(), 'engine-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  writeFileSync(join(folder, 'table.json'), table)
  writeFileSync(join(folder, 'judge.ts'), `import table from './table.json'\n${code}`)
  return defineEngineId(join(folder, 'judge.ts')).PLAINSIGN_ENGINE
}

test('the id follows the code and its tables, but not comments or line endings', () => {
  const id = idOf('export const most = table.length + 1', '[1]')
  expect(idOf('// Why.\r\nexport const most = table.length + 1\r\n', '[ 1 ]\r\n')).toBe(id)
  expect(idOf('export const most = table.length + 2', '[1]')).not.toBe(id)
  expect(idOf('export const most = table.length + 1', '[2]')).not.toBe(id)
})
