// A judge may be the user's own code, so its types prove nothing: each decision is checked before a formula reads it.
import type { Clarification } from '../core/agent.js'
import { type Categories, parseCategory } from '../core/categories.js'
import { JudgeError } from '../core/errors.js'
import type { Claim, ClaimComparison, Grade, InferredQuestions, Reading } from '../core/judge.js'
import { isRecord, isScore } from '../core/options.js'
import { parseVerdict } from '../core/verdict.js'
import { isText } from './blank.js'
import { show } from './wording.js'

const INFERRED_QUESTIONS = 3
/** Single-precision vectors can put a cosine just past 1. */
const COSINE_SLACK = 1e-4

function must(holds: boolean, what: string, value: unknown): asserts holds {
  if (!holds) throw new JudgeError(`the judge gave ${show(value)} in place of ${what}`)
}

function isOptionalString(value: unknown): boolean {
  return value === undefined || value === null || typeof value === 'string'
}

/** `Array.from` visits the holes of a sparse array, which `map` and `every` skip. */
function listOf<Item>(value: unknown, what: string, check: (item: unknown) => Item, count?: number): Item[] {
  const isWhole = Array.isArray(value) && (count === undefined || value.length === count)
  must(isWhole, `a list of ${count === undefined ? '' : `${count} `}${what}`, value)
  return Array.from(value, check)
}

function text(value: unknown): string {
  must(isText(value), 'a text', value)
  return value
}

function flag(decision: Record<string, unknown>, field: string): boolean {
  const value = decision[field]
  must(typeof value === 'boolean', `true or false for "${field}"`, value)
  return value
}

function claim(value: unknown): Claim {
  must(isRecord(value) && isOptionalString(value.reason) && isOptionalString(value.evidence), 'a claim', value)
  return { ...value, text: text(value.text), supported: flag(value, 'supported') }
}

export function checkedClaims(value: unknown, count?: number): Claim[] {
  return listOf(value, 'claims', claim, count)
}

export function checkedComparison(value: unknown): ClaimComparison {
  must(isRecord(value), '{ claims, missed }', value)
  return { claims: checkedClaims(value.claims), missed: listOf(value.missed, 'missed claims', text) }
}

export function checkedInference(value: unknown): InferredQuestions {
  must(isRecord(value), '{ questions, noncommittal, hedged }', value)
  const noncommittal = flag(value, 'noncommittal')
  const questions = noncommittal ? [] : listOf(value.questions, 'questions', text, INFERRED_QUESTIONS)
  return { questions, noncommittal, hedged: value.hedged === true }
}

export function checkedReading(value: unknown, categories: Categories): Reading {
  must(isRecord(value), '{ questions, verdict, suggestsFeature }', value)
  const verdict = value.verdict === null ? null : parseVerdict(value.verdict)
  must(verdict !== undefined, 'a verdict (yes, no, unknown or null)', value.verdict)
  const questions = listOf(value.questions, 'questions', (item): Clarification => {
    must(isRecord(item), '{ question, category }', item)
    const category = parseCategory(item.category, categories)
    must(category !== undefined || (item.category ?? undefined) === undefined, 'a known category', item.category)
    return { question: text(item.question), category }
  })
  return { questions, verdict, suggestsFeature: flag(value, 'suggestsFeature') }
}

export function checkedGrade(value: unknown): Grade {
  must(isRecord(value), '{ score, reason }', value)
  must(isScore(value.score), 'a grade in 0..1', value.score)
  must(typeof value.reason === 'string', 'the reason for its grade', value.reason)
  return { score: value.score, reason: value.reason }
}

export function checkedCosines(value: unknown, rows: number, columns: number): number[][] {
  const cosine = (item: unknown): number => {
    must(typeof item === 'number' && Math.abs(item) <= 1 + COSINE_SLACK, 'a cosine in -1..1', item)
    return item
  }
  return listOf(value, 'rows of cosines', (row) => listOf(row, 'cosines', cosine, columns), rows)
}

export function checkedCutoff(value: unknown): number {
  must(isScore(value), 'a sameQuestionCutoff in 0..1', value)
  return value
}
