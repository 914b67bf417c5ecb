// A worker's script cannot wait for a download, so the bytecode analyser's WebAssembly is bundled and started at once.
import wasm from 'evmole/evmole_bg.wasm'
import { initSync } from 'evmole/no_tla'

initSync({ module: wasm })

export { contractInfo } from 'evmole/no_tla'
