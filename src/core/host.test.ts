import { expect, test } from 'vitest'
import { inTurns } from './host'

test('after a long stage, other work gets as much time, up to a second', async () => {
  let clock = 0
  const rests = []
  function* stages() {
    for (const milliseconds of [10, 300, 5000]) {
      clock += milliseconds
      yield
    }
    return 'done'
  }
  expect(await inTurns(stages(), { now: () => clock, sleep: async (time) => rests.push(time) })).toBe('done')
  expect(rests).toEqual([300, 1000])
})
