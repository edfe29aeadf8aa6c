import type { Claim } from '../../../core/judge.js'
import { utterancesOf } from '../reading/utterances.js'
import { Source } from './source.js'
import { claimsIn, sentencesOf, statementsOf, toStatement } from './statements.js'
import { checkSupport } from './support.js'

const FAITHFUL = { minShare: 0.72 }
/** Lower, because a point is written apart from the answer, while a claim is written from its context. */
const COVERED = { minShare: 0.6, within: 2 }

export function checkClaims({ answer, contexts }: { answer: string; contexts: string[] }): Claim[] {
  const source = new Source(contexts.flatMap(sentencesOf))
  return claimsIn(answer).map((claim) => checkSupport(claim, source, FAITHFUL))
}

export function findPoints({ answer, points }: { answer: string; points: string[] }): Claim[] {
  // "I do not know whether X" and "Is it X?" repeat a point's words without making it.
  const said = utterancesOf(answer).filter(({ act, plain }) => act !== 'abstention' && !plain.endsWith('?'))
  const source = new Source(
    statementsOf(
      said.map(({ text }) => text),
      answer,
    ),
  )
  return points.map((point) => checkSupport(toStatement(point), source, COVERED))
}
