// A full disk, played by a quota of one byte. The browser's own errors follow from it.
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { EXTENSION } from './browser'

/** The built extension without `unlimitedStorage`, which would lift any quota. */
export function extensionWithQuota() {
  const folder = mkdtempSync(join(tmpdir(), 'plainsign-'))
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }))
  cpSync(EXTENSION, folder, { recursive: true })
  const path = join(folder, 'manifest.json')
  const manifest = JSON.parse(readFileSync(path, 'utf8'))
  manifest.permissions = manifest.permissions.filter((name) => name !== 'unlimitedStorage')
  writeFileSync(path, JSON.stringify(manifest))
  return folder
}

/** Resolves, once writes fail, with the means to free the disk again. */
export async function fillDisk({ context, home, call, stopWorker }) {
  const session = await context.newCDPSession(home)
  const origin = `chrome-extension://${new URL(home.url()).host}`
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 })
  // IndexedDB remembers its free space for half a minute, or until it has been closed for two seconds.
  for (let tries = 0; tries < 20; tries++) {
    await stopWorker()
    await sleep(2500)
    const failure = await call('saveSettings', {}).then(() => undefined, String)
    if (failure) return () => session.send('Storage.overrideQuotaForOrigin', { origin })
  }
  throw new Error('The disk did not fill.')
}
