import rows from '../../../assets/chains.json'

export type ChainRow = [
  id: number,
  name: string,
  symbol: string,
  decimals: number,
  /** Zero if not known. */
  blockMs: number,
  rpc: string,
  op: boolean,
  explorer?: string,
]

export const chainRows = () => rows as ChainRow[]
