import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    projects: [{ test: { name: 'tests', include: ['tests/**/*.test.ts'], testTimeout: 120_000 } }],
  },
})
