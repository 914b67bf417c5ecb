// The baseline for the browser: an extension that does next to nothing.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { launchChromium } from '../../e2e/support/browser'

const MANIFEST = { manifest_version: 3, name: 'Minimal', version: '1', background: { service_worker: 'worker.js' } }
const FILES = {
  'manifest.json': JSON.stringify(MANIFEST),
  'worker.js': 'chrome.runtime.onMessage.addListener((message, sender, respond) => respond({}))',
  'empty.html': '<p>Empty</p>',
}

/** Runs `measure` in a browser with only that extension. `home` is a page of it. */
export async function withMinimalExtension(measure) {
  const folder = mkdtempSync(join(tmpdir(), 'plainsign-'))
  const extension = join(folder, 'minimal')
  mkdirSync(extension)
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(extension, name), text)
  const context = await launchChromium(join(folder, 'profile'), extension)
  try {
    const worker = context.serviceWorkers()[0] ?? (await context.waitForEvent('serviceworker'))
    const home = await context.newPage()
    await home.goto(new URL('empty.html', worker.url()).href)
    return await measure({ context, home, worker })
  } finally {
    await context.close()
    rmSync(folder, { recursive: true, force: true })
  }
}
