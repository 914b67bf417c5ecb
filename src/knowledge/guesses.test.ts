import { expect, test } from 'vitest'
import { topicOf } from '../core/abi'
import { guessedName } from './guesses'

const selector = (signature) => topicOf(signature).slice(0, 10)

test('functions and events are found by their hash, from one end of the table to the other', () => {
  for (const signature of ['acceptOwnership()', 'renounceOwnership()', 'withdrawAll()', 'zapIn(address)'])
    expect(guessedName(selector(signature))).toBe(signature.split('(')[0])
  expect(guessedName(topicOf('Paused(address)'))).toBe('Paused')
})

test('a hash that is unknown, mined, short or of the other kind has no guess', () => {
  const hashes = [selector('noSuchFunctionAnywhere(uint7)'), '0x00000000', '0x79', '0x', topicOf('acceptOwnership()')]
  expect(hashes.map(guessedName)).toEqual(hashes.map(() => undefined))
})
