import { expect, test } from '@playwright/test'
import { seeded } from '../bench/support/report'
import { soak } from './support/soak'

test('through a short run of every fault, each request gets its answer and its receipt', async () => {
  test.slow()
  const { faults, done, broken } = await soak({ requests: 35, random: seeded(1) })
  expect(Object.keys(faults).join()).toMatch(/the model/)
  expect(done['chains with receipts']).toBe(3)
  expect(done['reached the wallet']).toBeGreaterThan(0)
  expect(Object.entries(broken).filter(([, count]) => count > 0)).toEqual([])
})
