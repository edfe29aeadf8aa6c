import type { Task } from '../shared/task.js'
import { keywords } from '../shared/text.js'

const MAX_SOURCES = 2
const SALES_TALK = /!|\b(buy|secret|shocking|miracle)\b/i

// Each input is the question and then one page a paragraph: its URL and title on one line, its text on the next.

export const searchTerms: Task = {
  prompt: 'Write one web search query for this question. Reply with its keywords only.',
  rule: (question) => keywords(question).join(' '),
}

export const sourceChoice: Task = {
  prompt: `Choose up to ${MAX_SOURCES} trustworthy pages that answer the question. Reply with their URLs, one a line.`,
  rule(input: string): string {
    const [, ...pages] = input.split('\n\n')
    const sober = pages.filter((page) => !SALES_TALK.test(page))
    return sober
      .slice(0, MAX_SOURCES)
      .map((page) => page.split(' ')[0])
      .join('\n')
  },
}

export const essay: Task = {
  prompt: 'Answer the question in one paragraph, using only the pages given. Put the URL after what each page says.',
  rule(input: string): string {
    const [, ...pages] = input.split('\n\n')
    return pages.map((page) => `${page.split('\n')[1]} (${page.split(' ')[0]})`).join(' ')
  },
}
