import { isUtf8 } from 'node:buffer'
import { readFileSync, statSync } from 'node:fs'
import { InputError, messageOf } from '../core/errors.js'

const MEGABYTE = 1024 * 1024
const MAX_TEXT_MEGABYTES = 400

export interface ReadOptions {
  /** What errors call the file. Its path by default. */
  name?: string
  maxMegabytes?: number
}

export function readBytes(file: string, { name = file, maxMegabytes = MAX_TEXT_MEGABYTES }: ReadOptions = {}): Buffer {
  const stats = statSync(file, { throwIfNoEntry: false })
  if (!stats) throw new InputError(`${name}: no such file${name === file ? '' : ` (looked for ${file})`}.`)
  if (stats.isDirectory()) throw new InputError(`${name}: this is a folder. Name one file.`)
  if (stats.size > maxMegabytes * MEGABYTE) {
    const size = Math.ceil(stats.size / MEGABYTE)
    throw new InputError(`${name}: ${size} MB is over the limit of ${maxMegabytes} MB for this format. Split the file.`)
  }
  try {
    return readFileSync(file)
  } catch (error) {
    throw new InputError(`${name}: cannot be read: ${messageOf(error)}`)
  }
}

/** The file's text without its byte-order mark. Anything but UTF-8 is refused. */
export function readText(file: string, options: ReadOptions = {}): string {
  return decodeText(readBytes(file, options), options.name ?? file)
}

export function decodeText(bytes: Buffer, name: string): string {
  if (isUtf8(bytes)) return bytes.toString('utf8').replace(/^\uFEFF/, '')
  const lines = bytes.toString('latin1').split(/\r\n?|\n/)
  const line = lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1'))) + 1
  throw new InputError(
    `${name}:${line}: the text is not valid UTF-8. Save the file again as UTF-8 (in Excel: "CSV UTF-8", or .xlsx).`,
  )
}
