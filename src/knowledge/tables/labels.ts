import rows from '../../../assets/labels.json'

/** Chain 0 is any chain. The addresses have no `0x`, and spaces between them. */
export const labelRows = () => rows as [directory: string, name: string, chainIds: number[], addresses: string][]
