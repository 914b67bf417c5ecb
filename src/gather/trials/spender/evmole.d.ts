// The package's `exports` leave its types out.
declare module 'evmole' {
  export { contractInfo } from 'evmole/no_tla'
}

declare module 'evmole/evmole_bg.wasm' {
  const bytes: Uint8Array<ArrayBuffer>
  export default bytes
}
