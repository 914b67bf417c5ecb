import { isRecord, unique } from '../core/collections'
import { isAddress, lower } from '../core/hex'
import { FormatError, malformed, quoted, readChainId, readList } from './fields'
import { readPersonalSign, readRawSign } from './message'
import { type MethodKind, methodKind } from './methods'
import { readPermissions } from './permissions'
import { readAuthorization, readBatch, readTransaction } from './transaction'
import { readLegacyTypedData, readTypedData } from './typed-data'
import type { Reading, Remarks, Request } from './types'

export interface RawRequest {
  method: unknown
  params: unknown
  chainId: unknown
  /** The wallet's selected account, for requests that name no signer. */
  account?: unknown
}

const READERS: Record<Exclude<MethodKind, 'unknown'>, (params: unknown[], remarks: Remarks) => Reading> = {
  transaction: ([fields], remarks) => readTransaction(fields, remarks),
  batch: ([fields], remarks) => readBatch(fields, remarks),
  typedData1: readLegacyTypedData,
  typedData3: (params, remarks) => readTypedData(params, 3, remarks),
  typedData4: (params, remarks) => readTypedData(params, 4, remarks),
  message: readPersonalSign,
  rawHash: readRawSign,
  permissions: readPermissions,
  authorization: (params) => ({
    body: { kind: 'authorization', authorizations: [readAuthorization(params.find(isRecord), 'params[0]')] },
  }),
}

function readBody({ method, params }: RawRequest, remarks: Remarks): Reading {
  if (typeof method !== 'string') return malformed('method', 'text', method)
  const kind = methodKind(method)
  if (!kind || kind === 'unknown')
    return { body: { kind: 'unreadable', cause: `Plainsign does not know the method ${quoted(method)}.` } }
  return READERS[kind](readList(params, 'params'), remarks)
}

/** Reads a wallet request as wallets do. It never throws: what is wrong is listed in `problems`. */
export function readRequest(raw: RawRequest): Request {
  const remarks: Remarks = { problems: [], warnings: [] }
  const attempt = <T>(read: () => T): T | undefined => {
    try {
      return read()
    } catch (error) {
      if (!(error instanceof FormatError)) throw error
      remarks.problems.unshift(error.message)
      return undefined
    }
  }
  const reading = attempt(() => readBody(raw, remarks))
  const chainId = attempt(() => readChainId(raw.chainId, 'chainId') || malformed('chainId', 'a chain id', raw.chainId))
  return {
    chainId: chainId ?? 0,
    signedChainId: reading?.signedChainId,
    from: reading?.from ?? (isAddress(raw.account) ? lower(raw.account) : undefined),
    body: reading?.body ?? { kind: 'unreadable', cause: 'The request is malformed.' },
    problems: unique(remarks.problems),
    warnings: unique(remarks.warnings),
  }
}
