import type { Contender } from '../contenders/contender.js'
import { options } from '../options.js'
import { commands } from './commands.js'
import { formats } from './formats.js'
import { instant } from './instant.js'
import { latency } from './latency.js'
import { matchers } from './matchers.js'
import type { Part } from './part.js'
import { reports } from './reports.js'
import { rerun } from './rerun.js'
import { scale } from './scale.js'
import { tokens } from './tokens.js'
import { traces } from './traces.js'
import { watch } from './watch.js'

const WITH_TARGETS = [instant, scale, latency, tokens, rerun, watch, traces]
const FEATURES = [matchers, formats, reports, commands]

export const PARTS: Part[] = [...WITH_TARGETS, ...FEATURES]

export function chosenParts(): Part[] {
  return PARTS.filter(({ name }) => options.parts.length === 0 || options.parts.includes(name))
}

export function chosenContenders(): Contender[] {
  return [...new Set(chosenParts().flatMap(({ contenders }) => contenders))]
}
