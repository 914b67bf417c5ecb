export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)]
export const present = <T>(items: (T | undefined | null | false)[]): T[] =>
  items.filter((item): item is T => item !== undefined && item !== null && item !== false)

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>()
  for (const item of items) {
    const group = groups.get(keyOf(item))
    if (group) group.push(item)
    else groups.set(keyOf(item), [item])
  }
  return groups
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)

/** Builds a value on first use, so that tables cost nothing at start-up. */
export function lazy<T>(build: () => T): () => T {
  let built: { value: T } | undefined
  return () => {
    built ??= { value: build() }
    return built.value
  }
}

/** Splits a block of text at white space: the compact way to write a long word list. */
export const wordList = (text: string): string[] => text.trim().split(/\s+/)

/** Equal items keep their order. */
export function largestFirst<T>(items: T[], weightOf: (item: T) => bigint): T[] {
  const weighed = items.map((item) => ({ item, weight: weightOf(item) }))
  return weighed.sort((a, b) => Number(b.weight - a.weight)).map(({ item }) => item)
}

/** Works a value out once for each object that it is asked about. */
export function perObject<Key extends object, Value>(build: (key: Key) => Value): (key: Key) => Value {
  const built = new WeakMap<Key, Value>()
  return (key) => {
    if (!built.has(key)) built.set(key, build(key))
    return built.get(key) as Value
  }
}
