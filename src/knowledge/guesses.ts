import { lazy } from '../core/collections'
import type { Hex } from '../core/hex'
import { guessRows } from './tables/guesses'

const KEY_BYTES = 4

/** Keys are searched as text, and only the row of a hit is split: a map of them all would take far longer to build. */
function finder(kind: 'function' | 'event'): (hash: Hex) => string | undefined {
  const table = lazy(() => {
    const rows = guessRows(kind)
    const keyRows = rows.slice(rows.length / 2).map((row) => atob(row))
    return { rows, keys: keyRows.join(''), rowBytes: keyRows[0]?.length ?? 0 }
  })
  return (hash) => {
    const bytes = hash.slice(2, 2 + KEY_BYTES * 2).match(/../g) ?? []
    if (bytes.length < KEY_BYTES) return undefined
    const key = String.fromCharCode(...bytes.map((byte) => Number.parseInt(byte, 16)))
    const { rows, keys, rowBytes } = table()
    for (let at = keys.indexOf(key); at >= 0; at = keys.indexOf(key, at + 1))
      if (at % KEY_BYTES === 0) return rows[Math.floor(at / rowBytes)]?.split(' ')[(at % rowBytes) / KEY_BYTES]
    return undefined
  }
}

const [findFunction, findEvent] = [finder('function'), finder('event')]

/** The name that other contracts have for a selector or a topic. This one may mean anything by it. */
export const guessedName = (hash: Hex): string | undefined => (hash.length === 10 ? findFunction : findEvent)(hash)
