import { readdirSync, readFileSync } from 'node:fs'
import { getAddress, toEventSelector } from 'viem'
import { expect, test } from 'vitest'
import { lower } from '../src/core/hex'
import { chainById } from '../src/knowledge/chains'
import { MAJOR_TOKENS } from '../src/knowledge/major-tokens'
import { tokenList } from '../src/knowledge/tokens'
import { TOPICS } from '../src/knowledge/topics'
import { imitatedContract, isSpender, PROTOCOLS } from '../src/protocols/registry'

const withBadChecksum = (addresses) => addresses.filter((address) => getAddress(address) !== address)
const deployments = PROTOCOLS.flatMap((protocol) => protocol.deployments)

test('every deployment has a valid checksum', () => {
  expect(deployments.length).toBeGreaterThan(100)
  expect(withBadChecksum(deployments.map(({ address }) => address))).toEqual([])
})

test('every major token has a valid checksum, a symbol and decimals', () => {
  const lines = Object.values(MAJOR_TOKENS).flatMap((table) => table.trim().split('\n'))
  expect(lines.filter((line) => !/^0x\w{40} \S+ \d{1,2}( |$)/.test(line))).toEqual([])
  expect(withBadChecksum(lines.map((line) => line.slice(0, 42)))).toEqual([])
})

test('every other address that is written with capitals has a valid checksum', () => {
  const sources = ['src/knowledge', 'src/protocols'].flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.ts'))
      .map((name) => readFileSync(`${folder}/${name}`, 'utf8')),
  )
  const addresses = sources
    .join('\n')
    .match(/\b0x[0-9a-fA-F]{40}\b/g)
    .filter((address) => /[A-F]/.test(address))
  expect(addresses.length).toBeGreaterThan(100)
  expect(withBadChecksum(addresses)).toEqual([])
})

test('no address is listed twice on one chain', () => {
  const isOn = ({ chains }, id) => chains === 'all' || chains.includes(id)
  const chainIds = new Set(deployments.flatMap(({ chains }) => (chains === 'all' ? [] : chains)))
  const repeated = [...chainIds].flatMap((id) =>
    deployments
      .filter((item) => isOn(item, id))
      .map(({ address }) => `${id}:${address.toLowerCase()}`)
      .filter((place, index, all) => all.indexOf(place) !== index),
  )
  expect(repeated).toEqual([])
})

test.each([
  ["Relay's router", 1, '0xb92fe925DC43a0ECdE6c8b1a2709c170Ec4fFf4f'],
  ["Morpho's bundler", 8453, '0x6BFd8137e702540E7A42B74178A4a49Ba43920C4'],
  ["Magic Eden's Payment Processor V2", 1, '0x9A1D00bEd7CD04BCDA516d721A596eb22Aac6834'],
])('%s, whose approvals others can spend, is not a trusted spender', (_, chainId, address) => {
  expect(isSpender(chainId, lower(address))).toBe(false)
})

test('each topic is the hash of the signature that is written above it', () => {
  const documented = readFileSync('src/knowledge/topics.ts', 'utf8').matchAll(/\/\*\* (\w+\(.*\)) \*\/\s+(\w+):/g)
  expect(TOPICS).toEqual(
    Object.fromEntries([...documented].map(([, signature, name]) => [name, toEventSelector(signature)])),
  )
})

test.each([1, 10, 56, 137, 8453, 42161])('no listed token of chain %i passes for a known contract', (chainId) => {
  const addresses = [chainById(chainId).wrappedCoin, ...tokenList(chainId, []).all.map(({ address }) => address)]
  expect(addresses.filter((address) => imitatedContract(chainId, address))).toEqual([])
})
