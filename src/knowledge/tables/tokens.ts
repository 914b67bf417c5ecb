import rows from '../../../assets/tokens.json'

export const tokenRows = () =>
  rows as [chainId: number, address: `0x${string}`, symbol: string, decimals: number, name: string][]
