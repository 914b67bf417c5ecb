// The packages that tables are generated from. They are large, so they are installed apart, and only to generate.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { resolve } from 'node:path'

/** `specifier` is a name with its exact version. Gives a `require` and the folder of the package. */
export function source(specifier: string): { require: NodeJS.Require; folder: string } {
  const home = resolve('node_modules/.cache/plainsign-sources', specifier.replaceAll('/', '+'))
  const folder = `${home}/node_modules/${specifier.slice(0, specifier.lastIndexOf('@'))}`
  if (!existsSync(`${folder}/package.json`)) {
    mkdirSync(home, { recursive: true })
    const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--legacy-peer-deps', '--silent']
    execFileSync('npm', ['install', '--prefix', home, specifier, ...flags], { stdio: 'inherit' })
  }
  return { require: createRequire(`${home}/`), folder }
}

export const readJson = <T>(path: string): T => JSON.parse(readFileSync(path, 'utf8'))

/** One row a line, so that a change is easy to review. */
export function writeTable(name: string, rows: unknown[]): void {
  writeFileSync(`assets/${name}.json`, `[\n${rows.map((row) => JSON.stringify(row)).join(',\n')}\n]\n`)
}
