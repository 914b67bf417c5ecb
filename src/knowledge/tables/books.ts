import rows from '../../../assets/books.json'
import type { Address } from '../../core/hex'

export type BookRow = [maker: string, role: string, name: string, address: Address, chains: number[] | 'all']

export const bookRows = () => rows as BookRow[]
