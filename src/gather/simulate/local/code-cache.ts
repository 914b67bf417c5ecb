import type { RunState } from './run-state'

// ethereumjs scans a contract's whole code again at each call, which is most of what a short call costs.

type Interpreter = RunState['interpreter']
type Scan = ReturnType<Interpreter['_getValidJumpDestinations']>

const scans = new WeakMap<Uint8Array, { evm: unknown; scan: Scan }>()
let isInstalled = false

/** The library does not export its interpreter, so the cache is put in through one that is running. */
export function cacheCodeScans(running: Interpreter): void {
  if (isInstalled) return
  isInstalled = true
  const prototype: Interpreter = Object.getPrototypeOf(running)
  const scanAnew = prototype._getValidJumpDestinations
  prototype._getValidJumpDestinations = function (code) {
    const kept = scans.get(code)
    if (kept?.evm === this._evm) return kept.scan
    // Each EVM has its own handlers for the opcodes.
    const scan = kept
      ? { ...kept.scan, opcodesCached: kept.scan.opcodesCached.map((_, at) => this.lookupOpInfo(code[at] as number)) }
      : scanAnew.call(this, code)
    scans.set(code, { evm: this._evm, scan })
    return scan
  }
}
