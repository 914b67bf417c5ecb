import { isRecord, present } from '../core/collections'
import { max } from '../core/math'
import { FormatError, isAbsent, readAddress, readChainId, readList, readQuantity, readRecord } from './fields'
import type { Permission, Reading } from './types'

const AMOUNT_FIELDS = ['allowanceAmount', 'allowance', 'periodAmount', 'maxAmount', 'amount']

const optionalAddress = (value: unknown, field: string) => (isAbsent(value) ? undefined : readAddress(value, field))
const recordOrEmpty = (value: unknown) => (isRecord(value) ? value : {})

function readPermission(request: Record<string, unknown>, value: unknown): Permission {
  const permission = readRecord(value, 'permission')
  const data = recordOrEmpty(permission.data)
  const signer = recordOrEmpty(recordOrEmpty(request.signer).data)
  const expiryRule = readList(request.rules ?? [], 'rules').find((rule) => recordOrEmpty(rule).type === 'expiry')
  // Each type reads its own field and ignores the rest, so a small figure in another must not stand for it.
  const amounts = present(AMOUNT_FIELDS.map((field) => readQuantity(data[field], `permission.data.${field}`)))
  const type = typeof permission.type === 'string' ? permission.type : 'custom'
  return {
    type,
    grantee: optionalAddress(request.to ?? signer.address ?? signer.id, 'to'),
    token: optionalAddress(data.tokenAddress ?? data.address ?? data.token, 'permission.data.tokenAddress'),
    amount: amounts.length > 0 ? amounts.reduce((a, b) => max(a, b)) : undefined,
    period: /periodic/.test(type) ? readQuantity(data.periodDuration, 'permission.data.periodDuration') : undefined,
    renews: /periodic/.test(type) || (/stream/.test(type) && isAbsent(data.maxAmount)),
    expiry: readQuantity(recordOrEmpty(recordOrEmpty(expiryRule).data).timestamp ?? request.expiry, 'expiry'),
  }
}

/** ERC-7715, under its present name and its older one. */
export function readPermissions(params: unknown[]): Reading {
  const requests = params.map((request, index) => readRecord(request, `params[${index}]`))
  const [first] = requests
  if (!first) throw new FormatError('"params" names no permission.')
  const permissions = requests.flatMap((request) =>
    readList(request.permissions ?? [request.permission], 'permissions').map((item) => readPermission(request, item)),
  )
  return {
    from: optionalAddress(first.from ?? first.address, 'from'),
    signedChainId: isAbsent(first.chainId) ? undefined : readChainId(first.chainId, 'chainId'),
    body: { kind: 'permissions', permissions },
  }
}
