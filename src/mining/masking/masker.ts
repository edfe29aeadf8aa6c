import { findAddresses } from './addresses.js'
import { findChineseNames, indexChineseNames } from './chinese-names.js'
import type { Find } from './find.js'
import { indexNames, nameKey } from './name-index.js'
import { findNames } from './names.js'
import { findNumbers } from './numbers.js'
import { russianForms } from './russian-forms.js'

/** Replaces personal data with `[name]`, `[phone]` and the like, in time linear in the text. */
export type Masker = (text: string) => string

export interface MaskerOptions {
  /** The display names of people who may be mentioned. Common given names are known without them. */
  names?: readonly string[]
  /** Names to mask even where the texts use them as ordinary words. */
  certainNames?: readonly string[]
  /** The texts that will be masked. They show which parts of the names are also ordinary words. */
  texts?: Iterable<string>
  /** Words that are never names, such as a product that people put in their display names. */
  keep?: readonly string[]
  /** Hears each word that is masked as a name. */
  onName?(word: string): void
}

export function createMasker(options: MaskerOptions = {}): Masker {
  const { names = [], certainNames = [], texts = [], keep = [], onName } = options
  // A helpdesk may name a sender by e-mail address, whose domain is nobody's name.
  const people = names.map((name) => name.replace(/(?<=\w)@\S+/, ''))
  const index = indexNames(people, certainNames, texts)
  const chineseNames = new Set([...indexChineseNames([...people, ...certainNames]), ...certainNames])
  const kept = new Set(keep.map(nameKey).flatMap(russianForms))
  return (original) => {
    const text = original.normalize().replace(/[\u00AD\u200B\u2060\uFEFF\u200E\u200F\u202A-\u202E]/g, '')
    const plain = withPlainSigns(text)
    const wordAt = ({ start, end }: Find): string => text.slice(start, end)
    const found = [...findNames(plain, index), ...findChineseNames(plain, chineseNames)]
    const nameFinds = found.filter((find) => !kept.has(nameKey(wordAt(find))))
    for (const find of nameFinds) onName?.(wordAt(find))
    return replaceFinds(text, [...findAddresses(plain), ...findNumbers(plain), ...nameFinds])
  }
}

const NAME_FIELD =
  /^(?:(?:first|last|middle|full|user|customer|client|contact)[_ -]?name|surname|фио|имя|фамилия|姓名)$/i

const PERSON_FIELD = /^(?:user|customer|client|contact|requester|author|sender|employee)s?$/i
const SECRET_FIELD = /(?:password|passwd|secret|api[_ -]?key|(?:access|refresh|auth)[_ -]?token|пароль|密码)$/i

/** Masks every key, string and number of a JSON value. A field's name counts as the label of its value. */
export function maskJson(value: unknown, mask: Masker, field = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => maskJson(item, mask, field))
  if (value !== null && typeof value === 'object') {
    const masked = new Map<string, unknown>()
    for (const [key, item] of Object.entries(value)) {
      const maskedKey = mask(key)
      const label = PERSON_FIELD.test(field) && /^name$/i.test(key) ? 'full name' : key
      masked.set(masked.has(maskedKey) ? `${maskedKey} ${masked.size + 1}` : maskedKey, maskJson(item, mask, label))
    }
    return Object.fromEntries(masked)
  }
  if ((typeof value !== 'string' && typeof value !== 'number') || value === '') return value
  if (NAME_FIELD.test(field)) return '[name]'
  if (SECRET_FIELD.test(field)) return '[secret]'
  const alone = mask(String(value))
  if (alone !== String(value)) return alone
  const label = `${field.replaceAll('_', ' ')}: `
  const labelled = mask(label + alone)
  return labelled.startsWith(label) && labelled !== label + alone ? labelled.slice(label.length) : value
}

/** The text with full-width signs, dashes and spaces in their ASCII forms. Its length is unchanged. */
function withPlainSigns(text: string): string {
  return text
    .replace(/[\uFF01-\uFF5E]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0))
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[\u00A0\u2007\u2009\u202F\u3000]/g, ' ')
}

function replaceFinds(text: string, finds: Find[]): string {
  let masked = ''
  let last: Find | undefined
  let done = 0
  for (const find of finds.sort((a, b) => a.start - b.start || b.end - a.end)) {
    const between = text.slice(done, find.start)
    const sameName = last?.kind === 'name' && find.kind === 'name' && /^[ -]?$/.test(between)
    if (find.start >= done && !sameName) {
      masked += `${between}[${find.kind}]`
      last = find
    }
    done = Math.max(done, find.end)
  }
  return masked + text.slice(done)
}
