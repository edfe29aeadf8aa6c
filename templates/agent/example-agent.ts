import { readFileSync } from 'node:fs'
import type { Reply } from 'evalbound'

const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{L}{4,}/gu))

/** A stand-in until you connect your own agent: it quotes the FAQ line that shares most words with the question. */
export async function exampleAgent(question: string): Promise<Reply> {
  const asked = wordsOf(question)
  const [best] = readFileSync(new URL('example-faq.md', import.meta.url), 'utf8')
    .split(/\r?\n/)
    .map((line) => ({ line, shared: [...wordsOf(line)].filter((word) => asked.has(word)).length }))
    .sort((a, b) => b.shared - a.shared)
  return best?.shared ? { text: best.line, contexts: [best.line] } : { text: "I don't know.", contexts: [] }
}
