export { checkBudgets } from './budgets.js'
export { type AreaCosts, summariseCosts } from './costs.js'
export type { SideCosts, Spending, StepCosts } from './steps.js'
