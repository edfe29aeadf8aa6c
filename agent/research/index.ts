import type { BaseChatModel } from '@langchain/core/language_models/chat_models'
import { span } from 'evalbound'
import { chooseSources, search, writeEssay, writeSearchTerms } from './steps.js'

/** Each `span` is a step that an eval can score and that the error analysis can blame. */
export async function research(question: string, model?: BaseChatModel): Promise<string> {
  const query = await span('search_terms', () => writeSearchTerms(question, model), { input: question })
  const results = span('search', () => search(query), { input: query, kind: 'retriever' })
  const sources = await span('source_choice', () => chooseSources(question, results, model), { input: results })
  return span('essay', () => writeEssay(question, sources, model), { input: sources })
}
