import { evalbound } from 'evalbound/config'
import { defineConfig } from 'vitest/config'

// A project of its own, so that evals and unit tests share no settings.
// To run both with one command, list this file under `test.projects` in your main Vitest config.
export default defineConfig({
  plugins: [evalbound()],
  test: { name: 'evals', include: ['evals/**/*.eval.ts'] },
})
