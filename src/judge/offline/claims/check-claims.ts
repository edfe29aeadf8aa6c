import type { Claim } from '../../../core/judge.js'
import { Source } from './source.js'
import { claimsOf, sentencesOf, toStatement } from './statements.js'
import { checkSupport } from './support.js'

export function checkClaims({ answer, contexts }: { answer: string; contexts: string[] }): Claim[] {
  const source = new Source(contexts.flatMap(sentencesOf))
  return claimsOf(answer).map((claim) => checkSupport(claim, source, 0.65))
}

export function findPoints({ answer, points }: { answer: string; points: string[] }): Claim[] {
  const source = new Source(sentencesOf(answer))
  return points.map((point) => checkSupport(toStatement(point), source, 0.6))
}
