import type { Language } from '../../shared/text.js'

/** A row of the prompt's table of clarifying questions. */
export interface Gap {
  signs: string[]
  knownIf: string[]
  question: string
}

/** What the rules can follow in the prompt: its two tables and its two limits. They ignore the rest. */
export interface Instructions {
  /** By the "When" column. */
  phrases: Record<string, string | undefined>
  gaps: Gap[]
  maxSentences: number
  maxQuestions: number
}

export function readInstructions(prompt: string, language: Language): Instructions {
  const column = language === 'en' ? -2 : -1
  const limit = (noun: string): number => Number(prompt.match(`at most (\\d+) ${noun}`)?.[1] ?? Infinity)
  return {
    phrases: Object.fromEntries(table(prompt, 'Answers').map((row) => [row[0], row.at(column)])),
    gaps: table(prompt, 'Clarifying questions').map((row) => ({
      signs: list(row[1]),
      knownIf: list(row[2]),
      question: row.at(column) ?? '',
    })),
    maxSentences: limit('sentence'),
    maxQuestions: limit('question'),
  }
}

/** The cells of the Markdown table under a heading, without its header. */
function table(prompt: string, heading: string): string[][] {
  const section = prompt.split(/^## /m).find((text) => text.startsWith(heading)) ?? ''
  const rows = section.match(/(?<=^\|).*(?=\|)/gm) ?? []
  return rows.slice(2).map((row) => row.split('|').map((cell) => cell.trim()))
}

function list(cell = ''): string[] {
  return cell.split(/,\s*/).filter(Boolean)
}
