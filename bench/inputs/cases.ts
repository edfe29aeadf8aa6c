import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { REPO } from '../options.js'

const { question, ...recorded }: { question: string; contexts: string[]; answer: string; reference: string } =
  JSON.parse(readFileSync(join(REPO, 'tests/judge/data/rag-case.json'), 'utf8'))

export const RAG_CASE = { id: 'espresso', input: question, expected: recorded }
/** What the stub judge finds in the answer. Peers send these back in later prompts, so they count as tokens. */
export const RAG_STATEMENTS = recorded.answer.split(/(?<=\.) /)

export function list<Item>(length: number, item: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => item(index))
}

export const jsonl = (rows: unknown[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('')

export function plainCases(count: number): { id: string; input: string; expected: string }[] {
  return list(count, (index) => {
    const input = `Where is my order number ${index}?`
    return { id: `case-${index}`, input, expected: input.toUpperCase() }
  })
}
