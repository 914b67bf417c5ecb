// Rewrites the names of functions and events by hash, from Keystone's registry of contracts and the ERC-7730 registry.
import { toFunctionSignature } from 'viem'
import { attempt, topicOf } from '../../src/core/abi'
import { groupBy, present, unique } from '../../src/core/collections'
import { extract } from './extract'
import { writeTable } from './source'

/** Signatures, by how many contracts have them. */
type Groups = Record<'5+' | '2-4' | '1', string[]>

const NAMES_IN_A_ROW = 200

function rowsOf(signatures: string[]): { names: string[]; keys: string[] } {
  const all = signatures
    .map((signature) => ({ name: signature.slice(0, signature.indexOf('(')), key: topicOf(signature).slice(2, 10) }))
    // Bots and miners choose selectors with leading zeros, whatever the function does.
    .filter(({ name, key }) => /^[A-Za-z_]\w{0,47}$/.test(name) && !key.startsWith('000000'))
  const entries = [...groupBy(all, ({ key }) => key).values()]
    .flatMap((rivals) => (unique(rivals.map(({ name }) => name)).length === 1 ? rivals.slice(0, 1) : []))
    .sort((a, b) => (`${a.name} ${a.key}` < `${b.name} ${b.key}` ? -1 : 1))
  const rows = [...groupBy(entries.entries(), ([index]) => Math.floor(index / NAMES_IN_A_ROW)).values()]
  return {
    names: rows.map((row) => row.map(([, { name }]) => name).join(' ')),
    keys: rows.map((row) => Buffer.from(row.map(([, { key }]) => key).join(''), 'hex').toString('base64')),
  }
}

/** These are newer than Keystone's, and are written with their parameters' names. */
function describedFunctions(): string[] {
  type Descriptor = { display?: { formats?: object } }
  const { files } = extract<{ files: Record<string, Descriptor> }>('erc7730/descriptors.json.gz')
  const formats = Object.entries(files)
    .filter(([path]) => !path.includes('eip712'))
    .flatMap(([, { display }]) => Object.keys(display?.formats ?? {}))
  return present(formats.map((format) => /^[a-z_]\w*\(/.test(format) && attempt(() => toFunctionSignature(format))))
}

const { functions, events } = extract<Record<'functions' | 'events', Groups>>('knowledge/signatures.json.gz')
// Events that only one contract has are left out, for size.
const tables = {
  function: [...Object.values(functions).flat(), ...describedFunctions()],
  event: [...events['5+'], ...events['2-4']],
}
for (const [kind, signatures] of Object.entries(tables)) {
  const { names, keys } = rowsOf(signatures)
  // Names and keys are kept apart, since they compress far better so.
  writeTable(`${kind}-guesses`, [...names, ...keys])
}
