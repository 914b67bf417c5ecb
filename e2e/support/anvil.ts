import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'

/** The binary itself, not npm's wrapper, so that stopping it leaves nothing behind. */
export function anvilBinary() {
  const platform = `@foundry-rs/anvil-${process.platform}-${process.arch === 'x64' ? 'amd64' : process.arch}`
  const folder = dirname(createRequire(import.meta.url).resolve(`${platform}/package.json`))
  return join(folder, 'bin', process.platform === 'win32' ? 'anvil.exe' : 'anvil')
}

export async function callRpc(url, method, ...params) {
  const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
  const reply = await fetch(url, { method: 'POST', headers: { 'content-type': 'application/json' }, body })
  const { result, error } = await reply.json()
  if (error) throw Object.assign(new Error(`${method}: ${error.message}`), { code: error.code })
  return result
}

export function startAnvil({ chainId = 1 } = {}) {
  const flags = `--host 127.0.0.1 --port 0 --chain-id ${chainId} --hardfork osaka --auto-impersonate --no-request-size-limit`
  const child = spawn(anvilBinary(), flags.split(' '), { stdio: ['ignore', 'pipe', 'inherit'] })
  const stop = () => child.kill('SIGKILL')
  process.once('exit', stop)
  return new Promise((resolve, reject) => {
    child.on('error', reject)
    child.on('exit', (code) => {
      process.off('exit', stop)
      reject(new Error(`anvil exited with ${code}`))
    })
    child.stdout.on('data', (text) => {
      const address = /Listening on (\S+)/.exec(text)?.[1]
      if (address) resolve({ url: `http://${address}`, rpc: (...call) => callRpc(`http://${address}`, ...call), stop })
    })
  })
}
