import { deployed } from './define'

/** Nobody vouches for these, so they are not known contracts. Only their traits are known. */
export const OPEN_CONTRACTS = deployed('all', ['obeysAnyone'], {
  Multicall3: '0xcA11bde05977b3631167028862bE2a173976CA11',
})
