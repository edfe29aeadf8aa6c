import type { AreaPlan } from '../../core/area.js'
import type { AreaCosts } from './costs.js'

/** Rounding in a sum of prices must not break a budget that is met exactly. */
const TOLERANCE = 1 + 1e-9

/** One message for each budget that the area broke or that cannot be checked. */
export function checkBudgets({ name, budgets = {} }: AreaPlan, costs: AreaCosts): string[] {
  if (!costs.latency) return []
  const problems: string[] = []
  const { p95Ms } = costs.latency
  if (budgets.p95LatencyMs !== undefined && !(p95Ms <= budgets.p95LatencyMs)) {
    problems.push(`p95 latency is ${Math.ceil(p95Ms)} ms, over the budget of ${budgets.p95LatencyMs} ms.`)
  }
  if (budgets.costPerCase !== undefined) problems.push(...checkCost(costs, budgets.costPerCase))
  return problems.map((problem) => `${name}: ${problem}`)
}

function checkCost({ costPerCase, agent }: AreaCosts, budget: number): string[] {
  const unchecked = `the cost budget of $${budget} a case cannot be checked, because`
  if (costPerCase === undefined) {
    return [
      `${unchecked} the agent reports no cost. Report token usage in a span, or give a step a price in \`prices\`.`,
    ]
  }
  if (costPerCase === null) {
    const unpriced = agent.steps.filter((step) => step.cost === null).map((step) => JSON.stringify(step.name))
    return [`${unchecked} the price of ${unpriced.join(', ')} is unknown. Set it in the \`prices\` option.`]
  }
  if (costPerCase <= budget * TOLERANCE) return []
  return [`a case costs $${Number(costPerCase.toPrecision(4))}, over the budget of $${budget}.`]
}
