import type { RunSettings } from '../core/settings.js'
import type { Span } from '../core/span.js'
import { haltRun } from '../scope/halt.js'
import { charge } from './cap.js'
import { priceSpan } from './price.js'

/** Sets `cost` on each span of a trace and charges the spending cap. Call it once for a trace. */
export async function settleSpans(spans: readonly Span[], run: RunSettings | undefined): Promise<void> {
  let spent = 0
  const pending = [...spans]
  for (const span of pending) {
    for (const child of span.children ?? []) pending.push(child)
    const cost = await priceSpan(span, run?.prices)
    if (cost === undefined) continue
    span.cost = cost
    if (span.cached) continue
    if (cost !== null) spent += cost
    else if (run?.maxCost !== undefined) haltRun(run.runDir, { cause: 'spending_cap', message: unenforceable(span) })
  }
  if (run) charge(run, spent)
}

function unenforceable({ name, usage }: Span): string {
  const key = JSON.stringify(usage?.model ?? name)
  const [cause, price] =
    usage?.inputTokens === undefined
      ? [`${key} reports no token counts`, '{ perCall: <dollars> }']
      : [`the price of ${key} is unknown`, '{ input: <dollars per million tokens>, output: <the same> }']
  const remedy = `evalbound({ prices: { ${key}: ${price} } })`
  return `EVAL_MAX_COST cannot be enforced, because ${cause}. Set it in the \`prices\` option: ${remedy}.`
}
