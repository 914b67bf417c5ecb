import { groupBy, lazy } from '../core/collections'
import type { Address } from '../core/hex'
import { bookRows } from '../knowledge/tables/books'
import type { Deployment, Protocol } from './types'

// The makers' own address books, as `npm run generate` wrote them down.

const byMaker = lazy(() => groupBy(bookRows(), ([maker]) => maker))

/** For contracts that are at one address on every chain. */
export const roleInBook = (maker: string, address: Address | undefined): string | undefined =>
  byMaker()
    .get(maker)
    ?.find((row) => row[3] === address)?.[1]

export const deploymentsInBook = ({ book }: Protocol): Deployment[] =>
  (byMaker().get(book?.maker ?? '') ?? []).flatMap(([, role, name, address, chains]) => {
    const meaning = book?.roles[role]
    return meaning ? [{ ...meaning, name, address, chains }] : []
  })
