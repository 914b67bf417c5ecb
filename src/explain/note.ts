import { joined, type Sentence, type Words } from '../core/sentence'

/** A whole clause, written by rule, that a summary takes as it is. */
export interface Note {
  /** Which sentence it belongs in. */
  topic: 'main' | 'how' | 'outcome' | 'rights'
  text: Sentence
  sources: string[]
  /** A summary that leaves it out fails the audit. */
  required: boolean
}

export const note = (topic: Note['topic'], words: Words, sources: string[], required = true): Note => ({
  topic,
  text: joined([words]),
  sources,
  required,
})
