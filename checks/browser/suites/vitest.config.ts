import { evalbound } from 'evalbound/config'
import { defineConfig } from 'vitest/config'

const prices = { 'rule-based': { perCall: 0 }, lookup: { perCall: 0.002 } }

export default defineConfig({
  plugins: [evalbound({ reportsDir: process.env.CHECK_REPORTS_DIR, prices })],
  test: { include: [process.env.CHECK_FILES as string], pool: 'threads', isolate: false },
})
