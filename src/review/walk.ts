import { InputError } from '../core/errors.js'
import { terminalLines } from '../report/escape.js'
import { paint } from '../report/table.js'
import type { ReviewDesk } from './desk.js'
import { EditorSession } from './editor.js'
import { isDraft, type ReviewItem } from './item.js'
import { showItem } from './show.js'

export interface Terminal {
  print(text: string): void
  /** `undefined` once input has ended. */
  ask(prompt: string): Promise<string | undefined>
}

export interface Decided {
  accepted: number
  rejected: number
}

type Choice = 'accept' | 'edit' | 'reject' | 'skip' | 'quit'

/** Each with the letter on the same key of a Russian layout. */
const KEYS: Record<Choice, string[]> = {
  accept: ['a', 'ф'],
  edit: ['e', 'у'],
  reject: ['r', 'к'],
  skip: ['s', 'ы'],
  quit: ['q', 'й'],
}

/** Asks about each item in turn. */
export async function walk(desk: ReviewDesk, items: readonly ReviewItem[], terminal: Terminal): Promise<Decided> {
  const decided = { accepted: 0, rejected: 0 }
  for (const [index, item] of items.entries()) {
    const choice = await decide(desk, item, `${index + 1}/${items.length}`, terminal)
    if (choice === 'quit') break
    if (choice === 'accept') decided.accepted++
    if (choice === 'reject') decided.rejected++
  }
  return decided
}

async function decide(desk: ReviewDesk, first: ReviewItem, position: string, terminal: Terminal): Promise<Choice> {
  let item = first
  let editor: EditorSession | undefined
  terminal.print(showItem(item, position))
  try {
    for (;;) {
      const choice = await choose(item, terminal)
      try {
        if (choice === 'accept') terminal.print(paint(terminalLines((await desk.accept([item])).join('\n')), 'good'))
        if (choice === 'reject') desk.reject([item])
        if (choice !== 'edit') return choice
        editor ??= new EditorSession(item)
        item = desk.edit(item, editor.open())
        terminal.print(showItem(item, position))
      } catch (error) {
        if (!(error instanceof InputError)) throw error
        terminal.print(paint(terminalLines(error.message), 'bad'))
      }
    }
  } finally {
    editor?.close()
  }
}

async function choose(item: ReviewItem, terminal: Terminal): Promise<Choice> {
  const [accept, reject] = isDraft(item) ? ['', ''] : [' the proposal', ' it and keep the reference']
  for (;;) {
    const answer = await terminal.ask(`[a]ccept${accept}, [e]dit, [r]eject${reject}, [s]kip, [q]uit? `)
    const typed = answer?.trim().toLowerCase() ?? 'quit'
    const choice = (Object.keys(KEYS) as Choice[]).find((name) => name === typed || KEYS[name].includes(typed))
    if (choice) return choice
  }
}
