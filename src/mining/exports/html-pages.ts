import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { InputError } from '../../core/errors.js'

const PAGE = /^messages(\d*)\.html$/i

/** The pages of the chat in `folder`, or of every chat when it holds an account. */
export function findPages(folder: string): string[][] {
  const chats = join(folder, 'chats')
  const entries = existsSync(chats) ? readdirSync(chats, { withFileTypes: true }) : []
  const chatFolders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => join(chats, name))
  return [folder, ...chatFolders.sort()].map(pagesIn).filter((pages) => pages.length > 0)
}

export const isPage = (name: string): boolean => PAGE.test(name)

function pagesIn(folder: string): string[] {
  const numberOf = (page: string): number => Number(PAGE.exec(page)?.[1] || 1)
  const pages = readdirSync(folder)
    .filter(isPage)
    .sort((a, b) => numberOf(a) - numberOf(b))
  const gap = pages.findIndex((page, at) => numberOf(page) !== numberOf(pages[0] ?? '') + at)
  if (gap > 0) throw new InputError(`${folder}: a page is missing between ${pages[gap - 1]} and ${pages[gap]}.`)
  return pages.map((page) => join(folder, page))
}
