// `npm run package`: builds the extension for each browser, and zips it as the stores take it.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { strToU8, zipSync } from 'fflate'
import { buildExtension } from './build-extension'

function filesIn(folder: string): Record<string, Uint8Array> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort()
  return Object.fromEntries(names.map((name) => [name.replaceAll(sep, '/'), readFileSync(join(folder, name))]))
}

for (const browser of ['chrome', 'firefox'] as const) {
  const folder = await buildExtension(browser)
  // A store chooses the extension's id itself.
  const { key: _, ...manifest } = JSON.parse(readFileSync(join(folder, 'manifest.json'), 'utf8'))
  if (browser === 'firefox' && !(manifest.background?.scripts && manifest.browser_specific_settings?.gecko?.id))
    throw new Error('Firefox needs "background.scripts" and a gecko id in the manifest.')
  const path = `build/plainsign-${manifest.version}-${browser}.zip`
  const files = {
    ...filesIn(folder),
    'manifest.json': strToU8(JSON.stringify(manifest, null, 2)),
    LICENSE: readFileSync('LICENSE'),
  }
  writeFileSync(path, zipSync(files, { level: 9 }))
  console.log(`Wrote ${path}`)
}
