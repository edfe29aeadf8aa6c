import * as v from 'valibot'
import { groupBy, unique } from '../../core/collections.js'
import type { Claim, ClaimComparison } from '../../core/judge.js'
import { falseQuotes, verified } from './evidence.js'
import { quoteFinder, sharedWords } from './quotes.js'
import type { AskStructured } from './structured.js'

// The decision comes last in every object, so that a model writes its grounds first.
const FINDING = { evidence: v.string(), reason: v.string(), supported: v.boolean() }
const CLAIM = v.object({
  text: v.pipe(
    v.string(),
    v.check((text) => text.trim() !== '', 'it is empty'),
  ),
  ...FINDING,
})
const CHECKED = v.object({ claims: v.array(CLAIM) })
const COMPARED = v.object({ claims: v.array(CLAIM), missed: v.array(v.string()) })
const POINTS = v.object({ points: v.array(v.object({ number: v.number(), ...FINDING })) })

const CHECK_CLAIMS = `List every factual claim in the answer, one fact each, in the answer's language. Questions, \
courtesies and admissions that information is lacking are not claims.
Reply in JSON. For each of the claims give: text; evidence, the words of a context that bear on it, copied exactly; \
a brief reason; supported, true only if the contexts state or imply all of it, numbers and negations included. \
Use no outside knowledge.`

const COMPARE_CLAIMS = `List every factual claim in the answer, one fact each, in the answer's language. Questions and \
courtesies are not claims.
Reply in JSON. For each of the claims give: text; evidence, the words of the reference that bear on it, copied \
exactly; a brief reason; supported, true only if the reference states or implies it, in any wording. Under missed, \
list the reference's facts that the answer lacks, one fact each.`

const FIND_POINTS = `Decide for each numbered point whether the answer makes it, in any wording.
Reply in JSON. Under points give, for every point in order: its number; evidence, the words of the answer that \
bear on it, copied exactly; a brief reason; supported, true only if the answer conveys the whole point and does not \
contradict it.`

const MIN_SHARED_WORDS = 0.4
const COPIED_WORDS = 0.8

export async function checkClaims(
  ask: AskStructured,
  { answer, contexts, question }: { answer: string; contexts: string[]; question?: string },
): Promise<Claim[]> {
  const findQuote = quoteFinder(contexts)
  const { claims } = await ask({
    name: 'check_claims',
    instructions: CHECK_CLAIMS,
    data: { context: contexts, question, answer },
    schema: CHECKED,
    reject: ({ claims }) => strayClaims(claims, answer, question),
    doubt: falseQuotes('claims', findQuote, 'contexts'),
  })
  return distinct(claims.map((claim) => verified(claim.text, claim, findQuote, 'contexts')))
}

export async function compareClaims(
  ask: AskStructured,
  { answer, reference, question }: { answer: string; reference: string; question?: string },
): Promise<ClaimComparison> {
  const findQuote = quoteFinder([reference])
  const { claims, missed } = await ask({
    name: 'compare_claims',
    instructions: COMPARE_CLAIMS,
    data: { reference, question, answer },
    schema: COMPARED,
    reject: ({ claims }) => strayClaims(claims, answer, question),
    doubt: falseQuotes('claims', findQuote, 'reference'),
  })
  return {
    claims: distinct(claims.map((claim) => verified(claim.text, claim, findQuote, 'reference'))),
    missed: unique(missed).filter((fact) => fact.trim() !== ''),
  }
}

export async function findPoints(
  ask: AskStructured,
  { answer, points }: { answer: string; points: string[] },
): Promise<Claim[]> {
  if (points.length === 0) return []
  const findQuote = quoteFinder([answer])
  const inOrder = <Item extends { number: number }>(items: Item[]): Item[] =>
    items.toSorted((a, b) => a.number - b.number)
  const reply = await ask({
    name: 'find_points',
    instructions: FIND_POINTS,
    data: { point: points.map((point, index) => `${index + 1}. ${point}`), answer },
    schema: POINTS,
    reject: (output) =>
      output.points.length === points.length &&
      inOrder(output.points).every(({ number }, index) => number === index + 1)
        ? undefined
        : `it needs exactly one entry for each point from 1 to ${points.length}`,
    doubt: falseQuotes('points', findQuote, 'answer'),
  })
  return inOrder(reply.points).map((finding, index) => verified(points[index] ?? '', finding, findQuote, 'answer'))
}

/** A weak or misled model lists the source's own statements, which would support any answer. */
function strayClaims(claims: v.InferOutput<typeof CLAIM>[], answer: string, question = ''): string | undefined {
  const isStray = (text: string): boolean =>
    sharedWords(text, `${answer}\n${question}`) < MIN_SHARED_WORDS && sharedWords(answer, text) < 1
  const isCopied = ({ text, evidence, supported }: (typeof claims)[number]): boolean =>
    supported && sharedWords(text, evidence) >= COPIED_WORDS && isStray(text)
  return claims.length > 0 && (isStray(claims.map(({ text }) => text).join('\n')) || claims.some(isCopied))
    ? "the claims must come from the answer, in the answer's own words and language"
    : undefined
}

/** A model that loops repeats a claim, which would outweigh the others. Where it wavers, the claim is unsupported. */
function distinct(claims: Claim[]): Claim[] {
  const repeats = groupBy(claims, ({ text }) => text.trim().toLowerCase()).values()
  return [...repeats].flatMap((same) => same.find(({ supported }) => !supported) ?? same.slice(0, 1))
}
