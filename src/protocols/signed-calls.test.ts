import { expect, test } from 'vitest'
import { calldata, STRANGER, THIEF, USDC, USER } from '../../e2e/support/addresses'
import { typedData } from '../../e2e/support/requests'
import { read } from '../../test/support/terms'

const payment = calldata('transfer(address,uint256)', THIEF, 5n)

const onZkSync = (fields) =>
  read(
    typedData(
      { name: 'zkSync', version: '2', chainId: 324 },
      [
        'Transaction(uint256 txType,uint256 from,uint256 to,uint256 gasLimit,uint256 gasPerPubdataByteLimit,uint256 maxFeePerGas,uint256 maxPriorityFeePerGas,uint256 paymaster,uint256 nonce,uint256 value,bytes data,bytes32[] factoryDeps,bytes paymasterInput)',
      ],
      {
        ...{ txType: 113, from: BigInt(USER), to: BigInt(USDC), value: 0, data: payment, nonce: 0, factoryDeps: [] },
        ...{ gasLimit: 1, gasPerPubdataByteLimit: 1, maxFeePerGas: 1, maxPriorityFeePerGas: 0 },
        ...{ paymaster: 0, paymasterInput: '0x', ...fields },
      },
    ),
    324,
  )

test("ZKsync's typed transaction is a call from the signer", () => {
  expect(onZkSync().inner).toMatchObject({ from: USER, calls: [{ to: USDC, data: payment }] })
})

test("a paymaster's allowance runs before the call", () => {
  const paymasterInput = calldata('approvalBased(address,uint256,bytes)', USDC, 9n, '0x')
  expect(onZkSync({ paymaster: BigInt(STRANGER), paymasterInput }).inner.calls.map(({ data }) => data)).toEqual([
    calldata('approve(address,uint256)', STRANGER, 9n),
    payment,
  ])
})

const order = (struct, fields) =>
  read(
    typedData({ name: 'Account', chainId: 1, verifyingContract: USER }, [struct], {
      target: USDC,
      callData: payment,
      nonce: 1,
      ...fields,
    }),
  )

test("an order to the signer's own account is read in full only if it holds nothing but calls", () => {
  const plain = order('Run(address target,bytes callData,uint256 nonce)')
  const withMore = order('Run(address target,bytes callData,uint256 nonce,address tipTo)', { tipTo: THIEF })
  for (const { inner } of [plain, withMore])
    expect(inner).toMatchObject({ from: USER, calls: [{ to: USDC, data: payment }] })
  expect([plain.read, withMore.read]).toEqual([true, false])
})
