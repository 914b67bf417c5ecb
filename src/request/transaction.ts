import { isRecord } from '../core/collections'
import { toWord } from '../core/hex'
import { LIMITS } from '../core/limits'
import {
  FormatError,
  isAbsent,
  readAddress,
  readBytes,
  readChainId,
  readList,
  readQuantity,
  readRecord,
} from './fields'
import type { AccessListItem, Authorization, Call, Reading, Remarks } from './types'

function readCall(fields: Record<string, unknown>, path: string, remarks: Remarks): Call {
  let data = readBytes(fields.data, `${path}data`, remarks)
  const input = readBytes(fields.input, `${path}input`, remarks)
  if (input !== '0x' && isAbsent(fields.data)) {
    data = input
    remarks.warnings.push('The call is in "input", not "data". Some wallets drop it and send the value alone.')
  } else if (!isAbsent(fields.input) && input !== data) {
    remarks.problems.push('"data" and "input" hold different calls, and wallets disagree on which one counts.')
  }
  const deploys = isAbsent(fields.to) || fields.to === '' || fields.to === '0x'
  if (deploys && data === '0x') throw new FormatError(`"${path}to" is missing, and there is no code to deploy.`)
  return {
    to: deploys ? undefined : readAddress(fields.to, `${path}to`),
    data,
    value: readQuantity(fields.value, `${path}value`, remarks) ?? 0n,
  }
}

const readWord = (value: unknown, field: string) => toWord(readQuantity(value, field) ?? 0n)

export function readAuthorization(value: unknown, path: string): Authorization {
  const fields = readRecord(value, path)
  const signature = isAbsent(fields.r)
    ? undefined
    : {
        yParity: Number((readQuantity(fields.yParity ?? fields.v, `${path}.yParity`) ?? 0n) % 27n),
        r: readWord(fields.r, `${path}.r`),
        s: readWord(fields.s, `${path}.s`),
      }
  return {
    address: readAddress(fields.address ?? fields.contractAddress ?? fields.delegation, `${path}.address`),
    chainId: readChainId(fields.chainId ?? 0, `${path}.chainId`),
    nonce: Number(readQuantity(fields.nonce, `${path}.nonce`) ?? 0n),
    signature,
  }
}

function readAccessList(value: unknown): AccessListItem[] {
  return readList(value ?? [], 'accessList').map((item) => {
    const { address, storageKeys } = readRecord(item, 'accessList[]')
    return {
      address: readAddress(address, 'accessList[].address'),
      storageKeys: readList(storageKeys ?? [], 'storageKeys').map((key) => readWord(key, 'storageKeys[]')),
    }
  })
}

const readOwnChain = (value: unknown) => (isAbsent(value) ? undefined : readChainId(value, 'chainId'))

/** Ethereum has the types 0 to 4, other chains number their own from 0x60, and libraries also pass a type by name. */
function isKnownType(type: unknown): boolean {
  if (isAbsent(type)) return true
  if (typeof type !== 'string' && typeof type !== 'number') return false
  const number = Number(type)
  return (number >= 0 && number <= 4) || (number >= 0x60 && number <= 0xff) || /^(legacy|[ec]ip\d+)$/.test(`${type}`)
}

export function readTransaction(value: unknown, remarks: Remarks): Reading {
  const fields = readRecord(value, 'params[0]')
  const number = (name: string) => readQuantity(fields[name], name, remarks)
  const [gas, gasLimit] = [number('gas'), number('gasLimit')]
  if (gas !== undefined && gasLimit !== undefined && gas !== gasLimit)
    remarks.problems.push('"gas" and "gasLimit" differ, and wallets disagree on which one counts.')
  if (!isKnownType(fields.type)) remarks.problems.push('"type" names no kind of transaction.')
  return {
    from: readAddress(fields.from, 'from'),
    signedChainId: readOwnChain(fields.chainId),
    body: {
      kind: 'transaction',
      calls: [readCall(fields, '', remarks)],
      // Wallets take a gas limit of zero as none, and estimate one.
      gas: gas || gasLimit || undefined,
      gasPrice: number('gasPrice'),
      maxFeePerGas: number('maxFeePerGas'),
      maxPriorityFeePerGas: number('maxPriorityFeePerGas'),
      nonce: number('nonce'),
      accessList: readAccessList(fields.accessList),
      authorizations: readList(fields.authorizationList ?? [], 'authorizationList').map((item, index) =>
        readAuthorization(item, `authorizationList[${index}]`),
      ),
    },
  }
}

/** `wallet_sendCalls` (EIP-5792). */
export function readBatch(value: unknown, remarks: Remarks): Reading {
  const fields = readRecord(value, 'params[0]')
  const calls = readList(fields.calls, 'calls')
  if (calls.length === 0) throw new FormatError('"calls" is empty.')
  if (calls.length > LIMITS.callsInBatch) throw new FormatError(`"calls" is past the limit of ${LIMITS.callsInBatch}.`)
  const delegation = isRecord(fields.capabilities) ? fields.capabilities.eip7702Auth : undefined
  return {
    from: isAbsent(fields.from) ? undefined : readAddress(fields.from, 'from'),
    signedChainId: readOwnChain(fields.chainId),
    body: {
      kind: 'transaction',
      calls: calls.map((call, index) => readCall(readRecord(call, `calls[${index}]`), `calls[${index}].`, remarks)),
      maySplit: fields.atomicRequired === false,
      authorizations: delegation ? [readAuthorization(delegation, 'capabilities.eip7702Auth')] : [],
    },
  }
}
