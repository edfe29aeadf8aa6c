import MiniSearch from 'minisearch'
import { terms } from './text.js'

export interface Page {
  id: string
  title: string
  text: string
}

/** BM25 over stemmed words. The function that it returns lists the matching pages, best first. */
export function indexPages(pages: Page[]): (query: string) => Page[] {
  const index = new MiniSearch<Page>({
    fields: ['title', 'text'],
    storeFields: ['title', 'text'],
    tokenize: terms,
    searchOptions: { boost: { title: 2 } },
  })
  index.addAll(pages)
  return (query) => index.search(query).map(({ id, title, text }) => ({ id, title, text }))
}
