import { BOOLEAN, checkOptions, isRecord, type OptionRule } from '../core/options.js'
import type { Price } from '../core/settings.js'

export interface PluginOptions {
  /** Of each one-sided bound. Default 0.95. */
  confidence?: number
  /** From the Vitest root. Default "reports". */
  reportsDir?: string
  /** By model or step name. They override the built-in price list. */
  prices?: Record<string, Price>
  /** Publish each run to Langfuse. `EVAL_LANGFUSE=1` or `0` overrides it. Default false. */
  langfuse?: boolean
}

const PRICE_FIELDS = ['input', 'output', 'cachedInput', 'perCall']

const RULES: Record<keyof PluginOptions, OptionRule> = {
  confidence: ['from 0.5 up to, but not, 1', (value) => typeof value === 'number' && value >= 0.5 && value < 1],
  reportsDir: ['a path', (value) => typeof value === 'string' && value !== ''],
  langfuse: BOOLEAN,
  prices: [
    'dollars by name, each { input, output, cachedInput? } per million tokens or { perCall }',
    (value) => isRecord(value) && Object.values(value).every(isPrice),
  ],
}

export function checkPluginOptions(options: PluginOptions): void {
  checkOptions('evalbound()', options, RULES)
}

function isPrice(price: unknown): boolean {
  if (!isRecord(price) || !('input' in price || 'perCall' in price)) return false
  return Object.entries(price).every(
    ([field, dollars]) => PRICE_FIELDS.includes(field) && typeof dollars === 'number' && dollars >= 0,
  )
}
