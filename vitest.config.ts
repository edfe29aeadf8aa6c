import { evalbound } from 'evalbound/config'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  server: { watch: { ignored: [`${import.meta.dirname}/reports/**`] } },
  test: {
    projects: [
      {
        plugins: [evalbound({ prices: { 'rule-based': { perCall: 0 } } })],
        // The areas share their workers, so LangChain loads once rather than once for each file.
        test: { name: 'evals', include: ['evals/**/*.eval.ts'], pool: 'threads', isolate: false },
      },
      // Output is coloured in a terminal and under CI, and the tests must read the same text everywhere.
      { test: { name: 'tests', include: ['tests/**/*.test.ts'], testTimeout: 120_000, env: { NO_COLOR: '1' } } },
    ],
  },
})
