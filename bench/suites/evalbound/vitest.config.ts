import { evalbound } from 'evalbound/config'
import { defineConfig } from 'vitest/config'

export default defineConfig({ plugins: [evalbound()], test: { include: ['*.eval.ts'] } })
