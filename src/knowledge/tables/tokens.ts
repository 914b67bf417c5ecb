import rows from '../../../assets/tokens.json'

/** A row with no name is from the wider lists. */
export const tokenRows = () =>
  rows as [chainId: number, address: `0x${string}`, symbol: string, decimals: number, name?: string][]
