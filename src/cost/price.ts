import type { Price } from '../core/settings.js'
import type { Span, Usage } from '../core/span.js'
import type { Money } from './money.js'

const TOKENS_PER_PRICE = 1_000_000
const DATE_SUFFIX = /-(\d{4}-\d{2}-\d{2}|\d{8})$/

let catalogue: Promise<typeof import('@pydantic/genai-prices')> | undefined

/** What one span cost without its children: by the user's prices, else as the span says, else by the catalogue. */
export async function priceSpan(span: Span, prices: Record<string, Price> = {}): Promise<Money> {
  const { usage = {} } = span
  const callsModel = span.usage !== undefined || (span.kind === 'model' && !wrapsModel(span))
  const price = userPrice(span, prices)
  if (price && 'perCall' in price) return price.perCall
  if (price && usage.inputTokens !== undefined) return priceTokens(usage, price)
  if (span.cost !== undefined || !callsModel) return span.cost
  if (usage.inputTokens !== undefined) return listPrice(usage, span.startedAt)
  // Providers do not bill a request that they refuse.
  if (span.error !== undefined) return undefined
  return price && !price.input && !price.output ? 0 : null
}

function wrapsModel({ children = [] }: Span): boolean {
  return children.some((child) => child.kind === 'model' || child.usage !== undefined || wrapsModel(child))
}

/** Servers answer with a dated name, such as gpt-4o-2024-08-06, where the user wrote gpt-4o. */
function userPrice({ name, usage }: Span, prices: Record<string, Price>): Price | undefined {
  const key = [name, usage?.model, usage?.model?.replace(DATE_SUFFIX, '')].find(
    (candidate) => candidate !== undefined && Object.hasOwn(prices, candidate),
  )
  return key === undefined ? undefined : prices[key]
}

function priceTokens(usage: Usage, price: Exclude<Price, { perCall: number }>): number | null {
  const { inputTokens = 0, outputTokens = 0 } = usage
  const { input, cachedInput = input, output = input === 0 ? 0 : undefined } = price
  if (output === undefined && outputTokens > 0) return null
  const cached = cachedTokens(usage)
  return ((inputTokens - cached) * input + cached * cachedInput + outputTokens * (output ?? 0)) / TOKENS_PER_PRICE
}

async function listPrice(usage: Usage, at: number): Promise<number | null> {
  if (usage.model === undefined) return null
  catalogue ??= import('@pydantic/genai-prices')
  const { calcPrice, findProvider } = await catalogue
  const tokens = {
    input_tokens: usage.inputTokens,
    cache_read_tokens: cachedTokens(usage),
    output_tokens: usage.outputTokens,
  }
  const timestamp = new Date(at)
  const providerId = findProvider({ modelId: usage.model }) ? undefined : fallbackProvider(usage.model)
  return calcPrice(tokens, usage.model, { providerId, timestamp })?.total_price ?? null
}

/** The catalogue tells the provider from the model's name, but not from these two common kinds. */
function fallbackProvider(model: string): string | undefined {
  if (model.startsWith('text-embedding-')) return 'openai'
  return /^[a-z\d-]+\/[^/A-Z]+$/.test(model) ? 'openrouter' : undefined
}

function cachedTokens({ inputTokens = 0, cachedInputTokens = 0 }: Usage): number {
  return Math.min(cachedInputTokens, inputTokens)
}
