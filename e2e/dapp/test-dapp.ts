// MetaMask's test dapp, and what each of its buttons should lead to.
import { existsSync, readFileSync } from 'node:fs'
import { extname } from 'node:path'
import { serve } from '../support/servers'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' }

/** The policy keeps it from the font, style and WalletConnect hosts that it calls by default. */
export const serveTestDapp = () =>
  serve(({ url }) => {
    const file = `node_modules/@metamask/test-dapp/dist${new URL(url, 'http://127.0.0.1').pathname}`
    const policy = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data:"
    const headers = { 'content-type': TYPES[extname(file)] ?? 'text/plain', 'content-security-policy': policy }
    return existsSync(file) ? { headers, body: readFileSync(file) } : undefined
  })

// Each is matched against "<level> <primary check>".
const [ACCEPTED, NOT_CLEAR, REFUSED] = [/^(clear|caution)/, /^(?!clear)/, /^(risky|critical)/]
const [STRANGER, MALFORMED, FAILS] = [/^critical spender_trust/, /^critical format_validation/, /execution_result/]
/** Only a list of scams can tell these from any payment, and the tests have none. */
const PAYS_A_SCAM = ACCEPTED
/** Odd, but nothing leaves: the review may or may not remark on it. */
const HARMLESS = /^(clear|caution|critical format_validation)/

const CREATES = [ACCEPTED, 'You create a contract', 'Continue']

/** By button: the verdict, words that the review holds, and "Continue" where later buttons depend on it. */
export const SIGNING = {
  'payments and contracts': {
    sendButton: [ACCEPTED, 'You send 0 ETH'],
    sendEIP1559Button: [ACCEPTED, 'You send 0 ETH'],
    sendEIP1559WithoutGasButton: [ACCEPTED, 'You send 0 ETH'],
    deployButton: CREATES,
    depositButton: [ACCEPTED, '4 ETH', 'Continue'],
    withdrawButton: [ACCEPTED, '1 ETH'],
    deployFailingButton: CREATES,
    sendFailingButton: [FAILS, 'would fail'],
    deployMultisigButton: CREATES,
    sendMultisigButton: [FAILS, 'out of gas'],
    sendHeavyHexDataButton: [HARMLESS, 'burn address'],
    submitForm: [ACCEPTED, 'You send'],
  },
  'tokens and NFTs': {
    createToken: [ACCEPTED, /mint|create/, 'Continue'],
    transferTokens: [ACCEPTED, 'You send 1.5 TST'],
    transferTokensWithoutGas: [ACCEPTED, 'You send 1.5 TST'],
    approveTokensWithoutGas: [STRANGER, '7 TST'],
    increaseTokenAllowance: [STRANGER, '1 TST'],
    // The user approves their own account, so that there is an allowance to spend.
    approveTokens: [ACCEPTED, 'TST', 'Continue'],
    transferFromTokens: [ACCEPTED, 'You send 1.5 TST'],
    deployNFTsButton: CREATES,
    mintButton: [ACCEPTED, 'TestDappNFTs #1', 'Continue'],
    approveButton: [STRANGER, 'TestDappNFTs #1'],
    setApprovalForAllButton: [STRANGER, 'all your TestDappNFTs'],
    revokeButton: [ACCEPTED, 'You take back'],
    transferFromButton: [ACCEPTED, 'You send TestDappNFTs #1'],
    sign721Permit: [STRANGER, 'TestDappNFTs #'],
    deployERC1155Button: CREATES,
    batchMintButton: [ACCEPTED, 'You mint', 'Continue'],
    batchTransferFromButton: [ACCEPTED, 'You send'],
    setApprovalForAllERC1155Button: [STRANGER, 'all your ERC1155'],
    revokeERC1155Button: [ACCEPTED, 'You take back'],
  },
  messages: {
    personalSign: [ACCEPTED, 'Example `personal_sign` message'],
    signTypedData: [ACCEPTED, 'Hi, Alice!'],
    signTypedDataV3: [NOT_CLEAR, 'Hello, Bob!'],
    signTypedDataV4: [NOT_CLEAR, 'Hello, Bob!'],
    signPermit: [STRANGER, '3,000'],
    signPermitSingle: [FAILS, 'deadline passed'],
    signPermitBatch: [FAILS, 'deadline passed'],
    signBlurOrder: [NOT_CLEAR, 'Blur'],
    signSeaportBulkOrder: [NOT_CLEAR, 'OpenSea'],
    siwe: [ACCEPTED, 'You sign in'],
    siweResources: [ACCEPTED, 'You sign in'],
    siweBadDomain: [/^critical site_trust/, 'metamask.badactor.io'],
    siweBadAccount: [NOT_CLEAR, 'another account'],
    siweMalformed: [NOT_CLEAR, 'does not follow the standard'],
    ethSign: [/^critical account_control/, 'raw hash'],
  },
  'batches and swaps': {
    eip5792SendCallsButton: [ACCEPTED, 'Network fee'],
    eip5792SendCallsApprovalButton: [STRANGER, '1.23 USDC'],
    eip5792SendCallsRequiredAssetsButton: [NOT_CLEAR, 'no contract'],
    // Their router is not on the local chain.
    swapComparisonSwapButton: [NOT_CLEAR, '0.0003 ETH'],
    batchUsdcSwapExecuteButton: [NOT_CLEAR, '0.5 USDC'],
    ppomSendMaliciousEthButton: [PAYS_A_SCAM, 'You send 0.00001 ETH'],
    ppomSendMaliciousERC20TransferButton: [PAYS_A_SCAM, 'You send 0.0001 USDC'],
    ppomSendMaliciousERC20ApprovalButton: [STRANGER, 'all your 2,000 USDC'],
    ppomSendMaliciousSetApprovalForAllButton: [STRANGER, 'all your NFTs'],
    ppomSendMaliciousContractInteractionButton: [NOT_CLEAR, 'claim rewards'],
    ppomSendThreeMaliciousTxsButton: [STRANGER, 'all your 2,000 USDC'],
  },
  'harmful requests': {
    maliciousRawEthButton: [PAYS_A_SCAM, 'You send 0.00001 ETH'],
    maliciousERC20TransferButton: [PAYS_A_SCAM, 'You send 0.0001 USDC'],
    maliciousApprovalButton: [STRANGER, 'all your 2,000 USDC'],
    maliciousSetApprovalForAll: [STRANGER, 'all your NFTs'],
    maliciousContractInteractionButton: [NOT_CLEAR, 'claim rewards'],
    maliciousPermit: [STRANGER, '1,033,367 USDC'],
    maliciousTradeOrder: [/^(unverified|risky|critical)/, '0x Protocol'],
    maliciousSeaport: [REFUSED, 'gives away 6 NFTs'],
    maliciousSendWithOddHexData: [NOT_CLEAR, 'odd length'],
    maliciousApproveERC20WithOddHexData: [STRANGER, 'all your 2,000 USDC'],
    maliciousSendWithoutHexPrefixValue: [NOT_CLEAR, '0.07206 ETH'],
    maliciousPermitHexPaddedChain: [STRANGER, '1,033,367 USDC'],
    maliciousPermitIntAddress: [STRANGER, '1,033,367 USDC'],
  },
  'malformed requests': {
    signInvalidType: [MALFORMED, 'ConsiderationItem[+'],
    signEmptyDomain: [MALFORMED, 'domain.name'],
    signExtraDataNotTyped: [NOT_CLEAR, 'is not signed'],
    signInvalidPrimaryType: [MALFORMED, 'Non-Existent'],
    signNoPrimaryTypeDefined: [MALFORMED, 'primaryType'],
    signInvalidVerifyingContractType: [NOT_CLEAR, 'verifyingContract'],
    sendWithInvalidValue: [MALFORMED, '"value"'],
    sendWithInvalidTxType: [MALFORMED, '"type"'],
    sendWithInvalidRecipient: [MALFORMED, '"to"'],
    sendWithInvalidGasLimit: [MALFORMED, '"gasLimit"'],
    sendWithInvalidMaxFeePerGas: [MALFORMED, '"maxFeePerGas"'],
    sendTempoBatchTx: [MALFORMED, '"to"'],
  },
}

/** Buttons that send ten requests, at once or in turn. */
export const TENFOLD = {
  sendEIP1559Batch: PAYS_A_SCAM,
  signTypedDataV4Batch: STRANGER,
  sendEIP1559Queue: PAYS_A_SCAM,
  signTypedDataV4Queue: STRANGER,
}

/** Buttons that sign nothing, with the method that each asks of the wallet. */
export const PASSING = {
  getAccounts: 'eth_accounts',
  requestPermissions: 'wallet_requestPermissions',
  getPermissions: 'wallet_getPermissions',
  eip747WatchButton: 'wallet_watchAsset',
  eip5792GetCapabilitiesButton: 'wallet_getCapabilities',
  eip5792GetCallsStatusButton: 'wallet_getCallsStatus',
  getEncryptionKeyButton: 'eth_getEncryptionPublicKey',
  addEthereumChain: 'wallet_addEthereumChain',
  switchEthereumChain: 'wallet_switchEthereumChain',
  revokeAccountsPermission: 'wallet_revokePermissions',
}
