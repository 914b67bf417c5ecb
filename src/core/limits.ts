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
  localEvmMilliseconds: 10_000,
  intentCharacters: 4000,
  importedFileBytes: 64 * 1024 * 1024,
  queuedPerSite: 20,
}
