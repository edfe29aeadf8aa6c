import type { Language } from '../../shared/text.js'

/** Something that a request may lack, and the question that asks for it. */
interface Gap {
  signs: string[]
  knownIf: string[]
  question: string
}

/** What the rules can follow in the prompt: its `###` entries and its two limits. They ignore the rest. */
export interface Instructions {
  /** By the entry's heading. */
  phrases: Record<string, string | undefined>
  gaps: Gap[]
  maxSentences: number
  maxQuestions: number
}

export function readInstructions(prompt: string, language: Language): Instructions {
  const limit = (noun: string): number => Number(prompt.match(`at most (\\d+) ${noun}`)?.[1] ?? Infinity)
  const entries = prompt.split(/^### /m).slice(1)
  return {
    phrases: Object.fromEntries(entries.map((entry) => [entry.match(/.*/)?.[0], field(entry, language)])),
    gaps: entries.map((entry) => ({
      signs: list(field(entry, 'Signs')),
      knownIf: list(field(entry, 'Known if they say')),
      question: field(entry, language),
    })),
    maxSentences: limit('sentence'),
    maxQuestions: limit('question'),
  }
}

function field(entry: string, name: string): string {
  return entry.match(`- ${name}: (.*)`)?.[1] ?? ''
}

function list(text: string): string[] {
  return text.split(/,\s*/).filter(Boolean)
}
