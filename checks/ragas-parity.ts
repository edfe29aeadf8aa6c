// Compares the three RAG matchers with ragas 0.4.3 on identical judge decisions and vectors.
//   python3 -m venv <venv> && <venv>/bin/pip install -r checks/ragas/requirements.txt
//   npx tsx checks/ragas-parity.ts <venv>/bin/python
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import { sum } from '../src/core/collections.js'
import type { Claim, ClaimComparison, InferredQuestions, Judge } from '../src/core/judge.js'
import { matcher as toBeFaithfulTo } from '../src/matchers/to-be-faithful-to.js'
import { matcher as toBeRelevantTo } from '../src/matchers/to-be-relevant-to.js'
import { matcher as toMatchReference } from '../src/matchers/to-match-reference.js'
import { seededRandom } from '../src/stats/random.js'
import { matcherScores } from './matcher-scores.js'

const CASES = 200
const DIMENSIONS = 8
const TOLERANCE = 1e-12

interface Case {
  question: string
  answer: string
  reference: string
  contexts: string[]
  checkClaims: Claim[]
  compareClaims: ClaimComparison
  inferQuestions: InferredQuestions
  vectors: Record<string, number[]>
}

const random = seededRandom(1)
const some = <Item>(most: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: Math.floor(random() * (most + 1)) }, (_, index) => make(index))

function makeCase(index: number): Case {
  const [word, share, lean] = [['Stock', 'Склад', '库存'][index % 3], random(), random()]
  const claims = (): Claim[] => some(12, (n) => ({ text: `${word} ${n}`, supported: random() < share }))
  const [question, answer, reference] = [`${word}?`, `${word}.`, `${word}!`]
  const questions = [1, 2, 3].map((n) => `${word} ${n}?`)
  const compared = claims()
  const missed = some(4, (n) => `missed ${n}`)
  // A reference always says something.
  if (missed.length === 0 && !compared.some((claim) => claim.supported)) missed.push('missed')
  // With little lean the vectors point anywhere, so some cosines are negative.
  const vector = (): number[] => Array.from({ length: DIMENSIONS }, () => 3 * (random() - 0.5 + lean))
  return {
    question,
    answer,
    reference,
    contexts: [`${word} context`],
    checkClaims: claims(),
    compareClaims: { claims: compared, missed },
    inferQuestions: { questions, noncommittal: random() < 0.1, hedged: random() < 0.2 },
    vectors: Object.fromEntries([question, answer, reference, ...questions].map((text) => [text, vector()])),
  }
}

function cosine({ vectors }: Case, left: string, right: string): number {
  const [a = [], b = []] = [vectors[left], vectors[right]]
  return sum(a.map((value, index) => value * (b[index] as number))) / Math.hypot(...a) / Math.hypot(...b)
}

async function ourScores(item: Case): Promise<Record<string, number>> {
  const judge: Partial<Judge> = {
    name: 'dictated',
    checkClaims: async () => item.checkClaims,
    compareClaims: async () => item.compareClaims,
    inferQuestions: async () => item.inferQuestions,
    similarities: async (left, right) => left.map((a) => right.map((b) => cosine(item, a, b))),
  }
  return {
    ...(await matcherScores(toBeFaithfulTo, item.answer, item.contexts, { judge })),
    ...(await matcherScores(toMatchReference, item.answer, item.reference, { judge })),
    ...(await matcherScores(toBeRelevantTo, item.answer, item.question, { judge })),
  }
}

/** The score of ragas after the differences that are meant, and their names. */
function intended(metric: string, item: Case, theirs: number | null): { value: number; differences: string[] } {
  if (theirs === null)
    return { value: item.checkClaims.length === 0 ? 0 : Number.NaN, differences: ['no claims: 0, not NaN'] }
  const shifts: [name: string, applies: boolean, shift: number][] = []
  if (metric === 'answer_correctness') {
    const similarity = cosine(item, item.answer, item.reference)
    shifts.push(['no claims: F1 0, not 1', item.compareClaims.claims.length === 0, -0.75])
    shifts.push(['negative cosine counts as 0', similarity < 0, -0.25 * similarity])
  }
  if (metric === 'answer_relevancy') shifts.push(['negative mean counts as 0', theirs < 0, -theirs])
  const applied = shifts.filter(([, applies]) => applies)
  return { value: theirs + sum(applied.map(([, , shift]) => shift)), differences: applied.map(([name]) => name) }
}

const python = process.argv[2]
if (!python) throw new Error('usage: npx tsx checks/ragas-parity.ts <python with checks/ragas/requirements.txt>')
const cases = Array.from({ length: CASES }, (_, index) => makeCase(index))
const script = fileURLToPath(new URL('ragas/score.py', import.meta.url))
const ragas: { version: string; scores: Record<string, number | null>[] } = JSON.parse(
  execFileSync(python, [script], { input: JSON.stringify(cases), encoding: 'utf8' }),
)
const ours = await Promise.all(cases.map(ourScores))

console.log(`ragas ${ragas.version}, ${CASES} cases`)
for (const metric of ['faithfulness', 'answer_correctness', 'answer_relevancy']) {
  const rows = cases.map((item, index) => {
    const { value, differences } = intended(metric, item, ragas.scores[index]?.[metric] ?? null)
    return { gap: Math.abs(value - (ours[index]?.[metric] as number)), differences }
  })
  const worst = Math.max(...rows.map(({ gap }) => gap))
  const plain = rows.filter(({ differences }) => differences.length === 0).length
  console.log(`${metric}: ${plain} compared as they are, largest gap over all ${worst.toExponential(1)}`)
  const named = rows.flatMap(({ differences }) => differences)
  for (const name of new Set(named)) console.log(`  ${named.filter((each) => each === name).length} × ${name}`)
  if (!(worst <= TOLERANCE)) process.exitCode = 1
}
