// Installs the package outside the checkout, from `npm pack` and from a git URL, and uses it as its users would.
// It needs the npm registry. Name "pack" or "git" to try only one. The git install sees only what is committed.
import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'

const SHIPPED = ['build/chrome-mv3-prod/manifest.json', 'docs/receipt.schema.json', 'LICENSE']
const DEVELOPMENT_ONLY = ['plasmo', '@foundry-rs', '@playwright', 'playwright', 'react']
const PAYMENT = {
  method: 'eth_sendTransaction',
  params: [
    {
      from: '0xf39fd6e51aad88f6f4ce6ab8827279cfffb92266',
      to: '0x70997970c51812dc3a010c7d01b50e0d17dc79c8',
      value: '0xde0b6b3a7640000',
    },
  ],
  chainId: 1,
}

const run = (command: string, args: string[], cwd: string): string =>
  execFileSync(command, args, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    shell: process.platform === 'win32' && command !== process.execPath,
  })

/** Resolves with the URL of an empty local chain, which stops when this script does. */
async function startNode(): Promise<string> {
  const platform = `@foundry-rs/anvil-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
  const binary = join(dirname(createRequire(import.meta.url).resolve(`${platform}/package.json`)), 'bin', 'anvil')
  const anvil = spawn(binary, ['--host', '127.0.0.1', '--port', '0', '--chain-id', '1'])
  process.once('exit', () => anvil.kill())
  await once(anvil, 'spawn')
  return new Promise((found, failed) => {
    anvil.on('exit', (code) => failed(new Error(`anvil exited with ${code}`)))
    anvil.stdout.on('data', (text) => {
      const address = /Listening on (\S+)/.exec(text)?.[1]
      if (address) found(`http://${address}`)
    })
  })
}

function tryOut(folder: string, source: string, rpc: string): void {
  mkdirSync(folder)
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }')
  run('npm', ['install', '--no-audit', '--no-fund', source], folder)
  for (const path of SHIPPED) assert(existsSync(join(folder, 'node_modules/plainsign', path)), `${path} is missing`)
  for (const name of DEVELOPMENT_ONLY) assert(!existsSync(join(folder, 'node_modules', name)), `${name} came along`)

  const plainsign = (...args: string[]) => run('npm', ['exec', '--no', '--', 'plainsign', ...args], folder)
  writeFileSync(join(folder, 'request.json'), JSON.stringify(PAYMENT))
  const receipt = plainsign('review', 'request.json', '--rpc', rpc, '--offline', '--json')
  const { summary } = JSON.parse(receipt).explanation
  assert.match(summary, /1 ETH/)
  writeFileSync(join(folder, 'receipt.json'), receipt)
  assert.match(plainsign('verify', 'receipt.json'), /^Verified/)

  writeFileSync(
    join(folder, 'use.ts'),
    `import { createReviewer, type Receipt } from 'plainsign'
const reviewer = createReviewer({ rpc: { 1: '${rpc}' }, offline: true })
const receipt: Receipt = await reviewer.review(${JSON.stringify(PAYMENT)})
// @ts-expect-error: this would compile if the types had decayed to any
const level: number = receipt.verdict.level
console.log(receipt.explanation.summary)`,
  )
  const tsc = resolve('node_modules/typescript/bin/tsc')
  run(process.execPath, [tsc, 'use.ts', '--strict', '--module', 'nodenext', '--skipLibCheck'], folder)
  assert.equal(run(process.execPath, ['use.js'], folder).trim(), summary)
}

const scratch = mkdtempSync(join(tmpdir(), 'plainsign-install-'))
process.once('exit', () => rmSync(scratch, { recursive: true, force: true }))

const SOURCES: Record<string, () => string> = {
  pack() {
    run('npm', ['pack', '--silent', '--pack-destination', scratch], '.')
    return join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')) ?? '')
  },
  git: () => `git+${pathToFileURL(resolve('.'))}`,
}

const rpc = await startNode()
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  const source = SOURCES[name]
  assert(source, `There is no install called "${name}". Name "pack" or "git".`)
  tryOut(join(scratch, name), source(), rpc)
  console.log(`The ${name} install works: the command, the typed library and the built extension.`)
}
process.exit(0)
