import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  testMatch: '*.spec.ts',
  workers: 1,
  retries: 0,
  reporter: 'list',
  // These only end a hang: no test passes or fails by its speed.
  timeout: 180_000,
  expect: { timeout: 20_000 },
})
