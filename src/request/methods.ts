// The page hook bundles this file, so it imports nothing.

export type MethodKind =
  | 'transaction'
  | 'batch'
  | 'typedData1'
  | 'typedData3'
  | 'typedData4'
  | 'message'
  | 'rawHash'
  | 'authorization'
  | 'permissions'
  | 'unknown'

const KINDS: Record<string, MethodKind> = {
  ethsendtransaction: 'transaction',
  ethsigntransaction: 'transaction',
  walletsendtransaction: 'transaction',
  walletsendcalls: 'batch',
  ethsigntypeddata: 'typedData1',
  ethsigntypeddatav1: 'typedData1',
  ethsigntypeddatav3: 'typedData3',
  ethsigntypeddatav4: 'typedData4',
  personalsign: 'message',
  ethsign: 'rawHash',
  ethsignauthorization: 'authorization',
  walletsignauthorization: 'authorization',
  walletrequestexecutionpermissions: 'permissions',
  walletgrantpermissions: 'permissions',
}

const LOOKS_LIKE_SIGNING = /sign|send(?!raw).*(transaction|calls|operation)|addsubaccount|upgradeaccount/

/** Rabby ignores case and separators in a method's name, so we must too. */
export const bareMethod = (method: string): string => method.toLowerCase().replace(/[^a-z0-9]/g, '')

/** How a method signs, or `undefined` if it only reads. */
export function methodKind(method: string): MethodKind | undefined {
  const name = bareMethod(method)
  if (Object.hasOwn(KINDS, name)) return KINDS[name]
  return LOOKS_LIKE_SIGNING.test(name) ? 'unknown' : undefined
}
