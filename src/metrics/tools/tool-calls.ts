import type { ToolCall } from '../../core/agent.js'
import { sum, unique } from '../../core/collections.js'
import type { Score } from '../../core/score.js'
import { plural } from '../../core/text.js'
import { f1 } from '../arithmetic.js'
import { assign, assignInOrder } from '../assignment.js'
import { clauses, codeSpan, listSome } from '../wording.js'
import type { ArgumentComparison, CallPattern } from './expected-call.js'

export interface ToolRules {
  /** Calls count only in the expected order. */
  ordered?: boolean
  /** Calls beyond the expected ones cost nothing. */
  allowExtraCalls?: boolean
  /** An argument that a call's `args` does not list counts as wrong. */
  exactArgs?: boolean
  /** Calling any of these makes `tool_selection` 0. */
  forbidden?: readonly string[]
}

export type ToolScores = Record<'tool_selection' | 'tool_arguments', Score>

interface Match extends ArgumentComparison {
  pattern: CallPattern
  /** The place of the call among those made. */
  position: number
}

/** One matching argument outweighs any number of stray ones when calls are paired. */
const ARGUMENT_WEIGHT = 1e6

/** Scores `calls` against the accepted list that suits them best. */
export function toolScores(calls: ToolCall[], accepted: CallPattern[][], rules: ToolRules = {}): ToolScores {
  const total = (scores: ToolScores): number => scores.tool_selection.value + scores.tool_arguments.value
  return accepted
    .map((expected) => {
      const matches = matchCalls(calls, expected, rules)
      return {
        tool_selection: toolSelection(calls, expected, matches, rules),
        tool_arguments: toolArguments(calls, expected, matches, rules),
      }
    })
    .reduce((best, next) => (total(next) > total(best) ? next : best))
}

function matchCalls(calls: ToolCall[], expected: CallPattern[], { ordered, exactArgs = false }: ToolRules): Match[] {
  const options = expected.map((pattern) =>
    calls.map((call, position): Match | undefined =>
      pattern.names.includes(call.name) ? { pattern, position, ...pattern.compare(call, exactArgs) } : undefined,
    ),
  )
  const weights = options.map((row) =>
    row.map((match) => match && rightArguments(match) * ARGUMENT_WEIGHT - match.stray.length),
  )
  return (ordered ? assignInOrder : assign)(weights).map(([row, column]) => options[row]?.[column] as Match)
}

function toolSelection(calls: ToolCall[], expected: CallPattern[], matches: Match[], rules: ToolRules): Score {
  const names = calls.map((call) => call.name)
  const banned = unique(names.filter((name) => rules.forbidden?.includes(name)))
  if (banned.length > 0) return { value: 0, reason: `called a forbidden tool: ${listSome(banned)}` }

  const used = new Set(matches.map((match) => match.position))
  const unused = names.filter((_, position) => !used.has(position))
  const extra = rules.allowExtraCalls ? [] : unused
  const missed = unmatched(expected, matches)
  if (missed.length === 0 && extra.length === 0) {
    return { value: 1, reason: calls.length === 0 ? 'rightly called no tool' : `called ${listSome(names)}` }
  }
  // Two calls can be left over on both sides under one name only because their order was wrong.
  const misplaced = unique(unused.filter((name) => missed.some((pattern) => pattern.names.includes(name))))
  const absent = missed.filter((pattern) => !pattern.names.some((name) => misplaced.includes(name)))
  const surplus = extra.filter((name) => !misplaced.includes(name))
  return {
    value: f1(matches.length, extra.length, missed.length),
    reason: clauses(
      absent.length > 0 && `not called: ${listSome(absent.map(nameOf))}`,
      surplus.length > 0 && `not expected: ${listSome(surplus)}`,
      misplaced.length > 0 && `out of order: ${listSome(misplaced)}`,
    ),
  }
}

/** The arguments of a call that was never made count as wrong, so that calling nothing gains nothing. */
function toolArguments(calls: ToolCall[], expected: CallPattern[], matches: Match[], rules: ToolRules): Score {
  if (expected.length === 0) {
    const value = Number(calls.length === 0 || rules.allowExtraCalls === true)
    return {
      value,
      reason: clauses('no call was expected', !value && `called ${listSome(calls.map((call) => call.name))}`),
    }
  }
  const right = sum(matches.map(rightArguments))
  const counted = sum(expected.map((pattern) => pattern.required)) + sum(matches.map((match) => match.stray.length))
  const differences = [
    ...matches.flatMap((match) => [...match.wrong, ...match.stray]).map((difference) => difference()),
    ...unmatched(expected, matches).map((pattern) => `no matching call to ${nameOf(pattern)}`),
  ]
  return {
    value: right / counted,
    reason: clauses(`${right} of ${plural(counted, 'argument')} right`, listSome(differences)),
    ...(differences.length > 0 && { detail: { notes: differences.map((line) => `- ${codeSpan(line)}`).join('\n') } }),
  }
}

function rightArguments({ pattern, wrong }: Match): number {
  return pattern.required - wrong.length
}

function unmatched(expected: CallPattern[], matches: Match[]): CallPattern[] {
  return expected.filter((pattern) => !matches.some((match) => match.pattern === pattern))
}

function nameOf(pattern: CallPattern): string {
  return pattern.names.join(' or ')
}
