import { attempt } from './abi'
import { LIMITS } from './limits'
import { causeOf } from './text'

/** The JSON in a file: one value, or one a line. A byte order mark, CRLF and blank lines change nothing. */
export function readJsonValues(bytes: Uint8Array): unknown[] {
  if (bytes.length > LIMITS.importedFileBytes)
    throw new Error(`The file is past the limit of ${LIMITS.importedFileBytes / 2 ** 20} MiB.`)
  // Windows PowerShell saves redirected output as UTF-16.
  const encoding =
    bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : bytes[0] === 0xfe && bytes[1] === 0xff ? 'utf-16be' : 'utf-8'
  const text = attempt(() => new TextDecoder(encoding, { fatal: true }).decode(bytes))?.trim()
  if (text === undefined) throw new Error('The file is not UTF-8 text. Save it as UTF-8.')
  if (!text) throw new Error('The file is empty.')
  try {
    return [JSON.parse(text)]
  } catch (error) {
    const lines = text.split(/\r\n|\r|\n/)
    if (attempt(() => JSON.parse(lines[0] ?? '')) === undefined)
      throw new Error(`The file is not valid JSON: ${causeOf(error)}`)
    return lines.flatMap((line, index) => {
      const value = attempt(() => JSON.parse(line))
      if (value === undefined && line.trim()) throw new Error(`Line ${index + 1} is not valid JSON.`)
      return line.trim() ? [value] : []
    })
  }
}
