import { readdirSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { Document } from '@langchain/core/documents'
import { BaseRetriever } from '@langchain/core/retrievers'
import { indexPages, type Page } from '../shared/search.js'
import { languageOf } from '../shared/text.js'

const FOLDER = new URL('kb/', import.meta.url)

/** A file holds one article in English and in Russian, each under its own heading. */
function readArticle(file: string): Page[] {
  const versions = readFileSync(new URL(file, FOLDER), 'utf8').trim().split(/^# /m).slice(1)
  return versions.map((version) => {
    const [title = '', ...lines] = version.trim().split(/[\r\n]+/)
    return { id: basename(file, '.md'), title, text: lines.join(' ') }
  })
}

const articles = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.md'))
  .flatMap(readArticle)

const search = {
  English: indexPages(articles.filter(({ text }) => languageOf(text) === 'English')),
  Russian: indexPages(articles.filter(({ text }) => languageOf(text) === 'Russian')),
}

/** The best articles in the language of the query. */
export function searchArticles(query: string, limit = 3): Page[] {
  return search[languageOf(query)](query).slice(0, limit)
}

/** As a LangChain retriever, the search is traced and what it finds becomes the reply's contexts. */
export class ArticleRetriever extends BaseRetriever {
  lc_namespace = ['quillstock']

  override async _getRelevantDocuments(query: string): Promise<Document[]> {
    return searchArticles(query).map(({ id, title, text }) => new Document({ id, pageContent: `${title}\n${text}` }))
  }
}
