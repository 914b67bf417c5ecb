import { expect, test } from '@playwright/test'
import { seeded } from '../bench/support/report'
import { soak } from './support/soak'
import { setUpStage } from './support/stage'

const stage = setUpStage()

test('through one round of each fault, every request gets its answer and its receipt', async () => {
  const { done, broken } = await soak(stage, { requests: 35, random: seeded(1) })
  expect(done['reached the wallet']).toBeGreaterThan(0)
  expect(Object.entries(broken).filter(([, count]) => count > 0)).toEqual([])
})
