import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { indexPages, type Page } from '../shared/search.js'
import { perform } from '../shared/task.js'
import corpus from './corpus.json' with { type: 'json' }
import { essay, searchTerms, sourceChoice } from './tasks.js'

const MAX_RESULTS = 4
const searchCorpus = indexPages(corpus)

export function writeSearchTerms(question: string, model?: BaseChatModel): Promise<string> {
  return perform(searchTerms, question, model)
}

export function search(query: string): Page[] {
  return searchCorpus(query).slice(0, MAX_RESULTS)
}

export async function chooseSources(question: string, results: Page[], model?: BaseChatModel): Promise<Page[]> {
  const choice = await perform(sourceChoice, withPages(question, results), model)
  return results.filter(({ id }) => choice.includes(id))
}

export function writeEssay(question: string, sources: Page[], model?: BaseChatModel): Promise<string> {
  return perform(essay, withPages(question, sources), model)
}

function withPages(question: string, pages: Page[]): string {
  return [question, ...pages.map(({ id, title, text }) => `${id} ${title}\n${text}`)].join('\n\n')
}
