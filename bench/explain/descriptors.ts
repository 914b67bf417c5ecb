import { systemHost } from '../../src/core/host'
import { createDescriber } from '../../src/gather/services/descriptors'
import { memoryStore } from '../../src/gather/services/http'
import { readRequest } from '../../src/request/read-request'
import { readLines, readText } from '../support/data'

const lookUp = (table, address) => Object.entries(table ?? {}).find(([key]) => key.toLowerCase() === address)?.[1]

function isSame(expected, found) {
  if (typeof expected === 'string' || typeof found === 'string') return expected === found
  const sameField = (field, index) =>
    field.label === found.fields[index].label && isSame(field.value, found.fields[index].value)
  return (
    expected.intent === found?.intent &&
    expected.fields.length === found.fields.length &&
    expected.fields.every(sameField)
  )
}

/** Each request goes through our request reader and descriptor service, with the registry served from its copy. */
export async function scoreDescriptors() {
  const { calldataIndex, typedDataIndex, files } = JSON.parse(readText('erc7730/descriptors.json.gz'))
  const registry = { 'index.calldata.json': calldataIndex, 'index.eip712.json': typedDataIndex, ...files }
  const fetch = async (url) => {
    const file = registry[url.split('/master/')[1]]
    return file ? Response.json(file) : new Response('', { status: 404 })
  }
  const describe = createDescriber({ ...systemHost, fetch }, memoryStore(), 'http://registry.test')
  const scored = []
  for (const { id, method, params, chainId, expected, dataProvider = {} } of readLines('erc7730/requests.jsonl.gz')) {
    if (!expected) continue
    // Many entries name no signer, which a wallet always has.
    const signed = method === 'eth_sendTransaction' ? [{ from: `0x${'0'.repeat(40)}`, ...params[0] }] : params
    const request = readRequest({ method, params: signed, chainId })
    const found = await describe(request, {
      token: async (address) => lookUp(dataProvider.tokens, address),
      contact: (address) => lookUp(dataProvider.addressNames, address),
      ensName: (address) => lookUp(dataProvider.ensNames, address),
      collection: (address) => lookUp(dataProvider.nftCollectionNames, address),
    })
    scored.push({ id, expected, found, problems: request.problems, right: isSame(expected, found) })
  }
  return scored
}
