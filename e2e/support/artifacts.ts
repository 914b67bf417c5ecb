import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'

/** A contract's ABI and creation code, from a dev dependency. Several are GPL or BUSL, so none is copied here. */
export function artifact(path) {
  const { abi, bytecode } = JSON.parse(readFileSync(`node_modules/${path}.json`, 'utf8'))
  const code = bytecode.object ?? bytecode
  return { abi, bytecode: code.startsWith('0x') ? code : `0x${code}` }
}

export function permit2Code() {
  const source = readFileSync('node_modules/@uniswap/v4-periphery/lib/permit2/test/utils/DeployPermit2.sol', 'utf8')
  return `0x${/hex"([0-9a-f]+)"/i.exec(source)[1]}`
}

/** The contracts of `Doubles.sol` by name, compiled once for each version of the source. */
export function doubles() {
  const content = readFileSync('e2e/contracts/Doubles.sol', 'utf8')
  const cache = `.generated/doubles-${createHash('sha256').update(content).digest('hex').slice(0, 12)}.json`
  if (!existsSync(cache)) {
    const settings = {
      optimizer: { enabled: true },
      outputSelection: { 'Doubles.sol': { '*': ['abi', 'evm.bytecode.object'] } },
    }
    const input = JSON.stringify({ language: 'Solidity', sources: { 'Doubles.sol': { content } }, settings })
    const findImport = (path) => ({ contents: readFileSync(`node_modules/${path}`, 'utf8') })
    const { contracts, errors = [] } = JSON.parse(
      createRequire(import.meta.url)('solc').compile(input, { import: findImport }),
    )
    const fault = errors.find(({ severity }) => severity === 'error')
    if (fault) throw new Error(fault.formattedMessage)
    const compiled = Object.entries(contracts['Doubles.sol']).map(([name, { abi, evm }]) => [
      name,
      { abi, bytecode: `0x${evm.bytecode.object}` },
    ])
    mkdirSync('.generated', { recursive: true })
    writeFileSync(`${cache}.${process.pid}`, JSON.stringify(Object.fromEntries(compiled)))
    renameSync(`${cache}.${process.pid}`, cache)
  }
  return JSON.parse(readFileSync(cache, 'utf8'))
}
