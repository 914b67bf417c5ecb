import events from '../../../assets/event-guesses.json'
import functions from '../../../assets/function-guesses.json'

/** The first half of the rows has names, with spaces between them. The second has four bytes of hash for each, in base 64. */
export const guessRows = (kind: 'function' | 'event'): string[] => (kind === 'function' ? functions : events)
