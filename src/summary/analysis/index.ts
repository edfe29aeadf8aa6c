export { analyseErrors, blamedIn, type ComponentShare, type ErrorAnalysis, rankComponents } from './analysis.js'
export { blameCases, type FailingCase, type Finding } from './blame.js'
