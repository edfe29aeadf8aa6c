import { evalbound } from 'evalbound/config'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  plugins: [evalbound({ reportsDir: process.env.REAL_MODEL_REPORTS })],
  test: { include: ['checks/real-model/sample.eval.ts'] },
})
