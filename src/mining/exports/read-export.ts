import { existsSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { sum } from '../../core/collections.js'
import { InputError, messageOf } from '../../core/errors.js'
import { decodeText, readBytes } from '../../datasets/text.js'
import { type ChatExport, MAX_EXPORT_BYTES, tooLarge } from './chat.js'
import { findPages, isPage } from './html-pages.js'
import { readTable, type TableOptions } from './table.js'
import { readTelegramHtml } from './telegram-html.js'
import { readTelegramJson } from './telegram-json.js'

/** Reads a Telegram Desktop export (its folder, its JSON or any of its pages) or a table of messages. */
export function readExport(path: string, options: TableOptions = {}): ChatExport {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new InputError(`${path}: no such file or folder.`)
  if (stats.isDirectory()) {
    // JSON first: it has the senders' ids, where pages have only their names.
    const json = ['result.json', 'result.json.gz'].map((name) => join(path, name)).find(existsSync)
    return json ? readExport(json) : readPages(findPages(path), path)
  }
  if (stats.size > MAX_EXPORT_BYTES) throw tooLarge(path)
  if (/\.html?$/i.test(path)) {
    const hasSiblings = isPage(basename(path)) || basename(path) === 'export_results.html'
    return readPages(hasSiblings ? findPages(dirname(path)) : [[path]], path)
  }
  if (/\.gz$/i.test(path)) {
    const unpacked = readTelegramJson(decodeText(unpack(path), path), path)
    if (!unpacked) throw new InputError(`${path}: not a Telegram export. Unpack a table before mining it.`)
    return unpacked
  }
  const telegram = /\.json$/i.test(path) && readTelegramJson(decodeText(readBytes(path), path), path)
  return telegram || readTable(path, options)
}

function readPages(chats: string[][], path: string): ChatExport {
  if (chats.length === 0) throw new InputError(`${path}: found neither result.json nor messages.html.`)
  if (sum(chats.flat().map((page) => statSync(page).size)) > MAX_EXPORT_BYTES) throw tooLarge(path)
  return readTelegramHtml(chats)
}

function unpack(file: string): Buffer {
  try {
    return gunzipSync(readBytes(file), { maxOutputLength: MAX_EXPORT_BYTES })
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw tooLarge(file)
    throw new InputError(`${file}: cannot be unpacked (${messageOf(error)}).`)
  }
}
