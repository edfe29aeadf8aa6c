import { evalbound } from 'evalbound/config'
import { defineConfig } from 'vitest/config'

// A project of its own, so that evals and unit tests share no settings.
// To run both with one command, put this under `test` in your main Vitest config:
//   projects: [{ extends: true, test: { name: 'unit' } }, 'vitest.evals.config.mts']
export default defineConfig({
  plugins: [evalbound()],
  test: { name: 'evals', include: ['evals/**/*.eval.ts'] },
})
