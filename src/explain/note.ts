/** A whole clause, written by rule, that a summary takes as it is. */
export interface Note {
  /** Which sentence it belongs in. */
  topic: 'main' | 'how' | 'outcome' | 'rights'
  text: string
  sources: string[]
  /** A summary that leaves it out fails the audit. */
  required: boolean
}

export const note = (topic: Note['topic'], text: string, sources: string[], required = true): Note => ({
  topic,
  text,
  sources,
  required,
})
