import { normalise } from './normalise.js'
import { wordSet } from './phrases.js'
import { splitSentences } from './sentences.js'
import { termsOf } from './terms.js'
import { tokenise } from './words.js'

/** "Could you tell me the order number?" and "Which order?" ask the same thing, and the phone number another. */
const ASKING_WORDS = wordSet(`
  tell clarify specify confirm let know kindly provide share send attach like use using mean need want number name
  уточните уточни подскажите скажите укажите сообщите напишите пришлите приложите отправьте могли используете имеете виду хотите номер название
  告诉 告知 提供 说明 确认 使用 用 方便 麻烦 能否 一下 多少 哪些 号`)

/** The cosine of two texts' sets of stems. */
export function similarities(left: string[], right: string[]): number[][] {
  const columns = right.map(features)
  return left.map(features).map((row) => columns.map((column) => cosine(row, column)))
}

export function countShared(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  if (a.size > b.size) return countShared(b, a)
  let shared = 0
  for (const key of a) if (b.has(key)) shared++
  return shared
}

function features(text: string): Set<string> {
  const keys = splitSentences(text)
    .flatMap(termsOf)
    .filter((term) => !ASKING_WORDS.has(term.word))
    .map((term) => term.key)
  return new Set(keys.length > 0 ? keys : tokenise(normalise(text)))
}

function cosine(a: Set<string>, b: Set<string>): number {
  return a.size === 0 || b.size === 0 ? 0 : countShared(a, b) / Math.sqrt(a.size * b.size)
}
