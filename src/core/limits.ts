/** Input past one of these is refused by name. Each is well above what real use brings. */
export const LIMITS = {
  /** A whole request as JSON. MetaMask stops transactions at 200 KiB. */
  requestCharacters: 2_000_000,
  /** Nodes refuse transactions over 128 KiB. */
  calldataBytes: 256 * 1024,
  typedDataDepth: 32,
  typedDataValues: 50_000,
  callsInBatch: 100,
  /** Logs and calls of one execution. */
  traceEntries: 50_000,
  /** One answer from a node or a look-up service. The largest list is about 7 MB. */
  replyBytes: 64 * 1024 * 1024,
  localEvmMilliseconds: 10_000,
  /** The same, with the waits for the node's state. */
  localEvmWithReadsMilliseconds: 30_000,
  /** One call of a precompile in the built-in EVM. Checking a Groth16 proof takes 181,000. */
  precompileGas: 1_000_000,
  intentCharacters: 4000,
  /** The label of a pressed control. Past this, what it promised is unknown. */
  labelCharacters: 2000,
  /** Smart accounts that drive each other. */
  nestedAccounts: 8,
  /** Balances, allowances, tokens or accounts that one review reads, of each kind. The largest stakes come first. */
  readsOfAKind: 128,
  importedFileBytes: 64 * 1024 * 1024,
  queuedPerSite: 20,
}
