import type { Claim, ClaimComparison, Judge } from '../../../core/judge.js'
import { type Utterance, utterancesOf } from '../reading/utterances.js'
import { outrightVerdict, readVerdict } from '../reading/verdict.js'
import { normalise } from '../text/normalise.js'
import { keysOf } from '../text/terms.js'
import { tokenise } from '../text/words.js'
import { Source } from './source.js'
import { claimsIn, type Statement, sentencesOf } from './statements.js'
import { checkSupport } from './support.js'

type Task = Parameters<Judge['compareClaims']>[0]

/** Low, because an answer and its reference are worded apart; over half, because "Ann Lee" is not "Ann Gray". */
const MIN_SHARE = 0.51

export function compareClaims(task: Task): ClaimComparison {
  const [said, wanted] = [utterancesOf(task.answer), utterancesOf(task.reference)]
  const [claims, facts] = [claimsIn(task.answer, said), claimsIn(task.reference, wanted)]
  if (facts.length === 0) return compareWithoutFacts(task, said, wanted)

  const comparison = compareStatements(claims, facts, task.question)
  const [given, right] = [said, wanted].map((utterances) => utterances.map(outrightVerdict).find(Boolean))
  if (given && right && given !== right) {
    comparison.claims.unshift({ text: given, supported: false, reason: `the reference says ${right}` })
    comparison.missed.unshift(right)
  }
  return comparison
}

function compareStatements(claims: Statement[], facts: Statement[], question = ''): ClaimComparison {
  // Repeating the question earns nothing and costs nothing.
  const standard = { minShare: MIN_SHARE, given: keysOf(question) }
  const [answer, reference] = [new Source(claims), new Source(facts)]
  const missed: string[] = []
  const factByCarrier = new Map<string | undefined, Claim>()
  for (const fact of facts) {
    const found = checkSupport(fact, answer, standard)
    const telling = fact.terms.filter((term) => !standard.given.has(term.key))
    if (!found.supported) missed.push(fact.text)
    else if (!answer.quotes(fact))
      factByCarrier.set(answer.closest(telling.length > 0 ? telling : fact.terms)[0]?.text, found)
  }
  const judge = (claim: Statement): Claim | [] => {
    const checked = checkSupport(claim, reference, standard)
    const fact = factByCarrier.get(claim.text)
    const conflicts = !checked.supported && checked.evidence !== undefined
    if (conflicts || reference.quotes(claim)) return checked
    if (!fact) return claim.terms.every((term) => standard.given.has(term.key)) ? [] : checked
    // A reference is often a bare name or date. The sentence that gives it is right, though its other words are new.
    return { text: claim.text, supported: true, reason: 'it gives what the reference says', evidence: fact.text }
  }
  return { claims: claims.flatMap(judge), missed }
}

/** The reference is a bare yes or no, an abstention, a question, or a title made of small words. */
function compareWithoutFacts(task: Task, said: Utterance[], wanted: Utterance[]): ClaimComparison {
  const { answer, reference, question } = task
  const { verdict } = readVerdict(wanted, question)
  if (!verdict && keysOf(reference).size > 0) return compareStatements(sentencesOf(answer), sentencesOf(reference))
  const spaced = (text: string): string => ` ${tokenise(normalise(text)).join(' ')} `
  const supported = verdict
    ? readVerdict(said, question).verdict === verdict
    : spaced(answer).includes(spaced(reference))
  return { claims: said.length > 0 ? [{ text: answer, supported }] : [], missed: supported ? [] : [reference] }
}
