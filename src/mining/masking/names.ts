import { type Find, textBefore } from './find.js'
import { type NameIndex, nameKey, WORD } from './name-index.js'
import { COURTESIES, ROLE_WORDS, VOCATIVES } from './name-lists.js'

interface Word {
  key: string
  start: number
  end: number
  /** A capital, then lower case: not an abbreviation. */
  titleCase: boolean
  capital: boolean
}

/** "O'Connor" is one word. */
const NAME_WORD = new RegExp(String.raw`(?:[OD]['’](?=\p{Lu}\p{Ll}))?${WORD.source}`, 'gu')
const PATRONYMIC = /^.{2,}(?:(?:[ое]вич|льич)(?:а|у|ем|е)?|(?:[ое]вн|иничн)(?:а|ы|е|у|ой))$/
const SURNAME_FORM = /^.{2,}(?:(?:[ое]в|ин)(?:а|у|ым|ой|е)?|[сц]к(?:ий|ого|ому|им|ая|ой|ую)|нко|[ую]к|ян)$/
/** Narrower, as it needs no other name beside it. */
const LONE_SURNAME = /^.{3,}(?:[ое]в(?:а|у|ым|ой)?)$/
/** No noun has these endings, so even the capital that opens a sentence will do. */
const SURE_SURNAME = /^(?:.{3,}(?:[ое]ва|енко|швили|дзе)|.{3,}[сзчк]ян)$/
/** Words and towns that end as surnames do. */
const NO_SURNAME =
  /^(?:(?:налог|касс|осн|гот|остр|здор|как|так|гол|кор|выз|опт|торг|баз|тип|тест|почт|груз|цифр|склад|рост|сарат|тамб|кир|харьк|льв|пск|серпух|реут|ковр|черниг)ов|(?:сет|цел|нул|дер|нагр|пос|кишин|могил)ев)/
/** Not after a word that leads to a place ("в Азов") or a title ("вкладку Заказов"), nor within one ("Остатки Товаров"). */
const AFTER_A_WORD =
  /(?<!\p{L})(?!(?:во?|из|г|(?:город|улиц|склад|филиал|вкладк|справочник|раздел|спис[ок]|журнал|отч[её]т|меню)\p{L}*) $)\p{Ll}+ $/u
const INTRODUCTION =
  /(?:меня зовут|фамилия|фио|контактное лицо|my name is|(?<!\p{L})(?:mrs?|ms(?=\.)|dr(?=\.)|ип|г-н|г-жа)\.?)[: -]{1,3}$/iu
/** Weaker: the next word must not be an ordinary one. */
const SELF_NAMING =
  /(?:\bi(?:['’]m| am) |(?:с уважением|regards|sincerely),?\s{1,3}|(?:thanks|thank you|cheers|best),\s{0,2}\n)$/iu
const GREETING = /(?:^|[^\p{L}])(?:hi|hello|hey|dear|thanks|thank you|спасибо|привет|здравствуйте|добрый день),? $/iu
/** After "thanks", a capital is as often a product's. */
const HELLO = /(?<!\p{L})(?:hi|hello|hey|dear|привет|здравствуйте|добрый день),? $/iu
const ADDRESS_END = /^(?:$|\s?[,.!:)\n])/
const SENTENCE_START = /(?:^|[.!?\n:«"“•–—-])\s*$/
const INITIALS_AFTER = /^ \p{Lu}\. ?\p{Lu}(?:\.|(?!\p{L}))/u
const INITIALS_BEFORE = /(?<![\p{L}.])\p{Lu}\. ?\p{Lu}\. ?$/u

/** Names in scripts that use spaces: those in the index, and the ones that their form or neighbours give away. */
export function findNames(text: string, index: NameIndex): Find[] {
  const words = splitWords(text)
  const isName = words.map((word) => standsAsName(word, text, index))
  const spreadFrom = (from: number, to: number): void => {
    const [name, word] = [words[from], words[to]]
    if (!name || !word || !isName[from] || isName[to]) return
    const between = from < to ? text.slice(name.end, word.start) : text.slice(word.end, name.start)
    if (between === ' ' || between === '-') isName[to] = continuesName(word, name, index)
  }
  // Two weak signs make a strong one: "Will Baker", "Вера Козлова".
  words.forEach((word, at) => {
    const next = words[at + 1]
    if (!next || text.slice(word.end, next.start) !== ' ' || !word.capital || !next.capital) return
    if (index.evidence.has(word.key) && (index.evidence.get(next.key) === 'address' || SURNAME_FORM.test(next.key))) {
      isName[at] = true
    }
  })
  for (let at = 1; at < words.length; at++) spreadFrom(at - 1, at)
  for (let at = words.length - 1; at > 0; at--) spreadFrom(at, at - 1)

  return words.flatMap(({ start, end }, at) => {
    if (!isName[at]) return []
    const before = INITIALS_BEFORE.exec(textBefore(text, start))?.[0].length ?? 0
    const after = INITIALS_AFTER.exec(text.slice(end, end + 8))?.[0].length ?? 0
    return { kind: 'name', start: start - before, end: end + after }
  })
}

function splitWords(text: string): Word[] {
  const words: Word[] = []
  for (let match = NAME_WORD.exec(text); match; match = NAME_WORD.exec(text)) {
    const word = match[0]
    const capital = word[0] !== word[0]?.toLowerCase()
    const titleCase = capital && /^(?:.['’])?.\p{Ll}+(?:\p{Lu}\p{Ll}+)?$/u.test(word) && word.length <= 20
    words.push({ key: nameKey(word), start: match.index, end: match.index + word.length, capital, titleCase })
  }
  return words
}

function standsAsName(word: Word, text: string, { evidence, ordinary }: NameIndex): boolean {
  const needed = evidence.get(word.key)
  if (needed === 'always' || (needed === 'capital' && word.capital && (word.titleCase || word.key.length > 3)))
    return true
  if (!needed && !word.capital) return false

  const before = textBefore(text, word.start)
  const after = text.slice(word.end, word.end + 8)
  if (needed && isAddressed(word, before, after, needed !== 'inside')) return true
  if (needed === 'inside' && word.titleCase && !SENTENCE_START.test(before)) return true
  if (!word.capital || isNoName(word)) return false
  if (PATRONYMIC.test(word.key) && !/(?:основ|уров|неров|услов|духов)н/.test(word.key)) return true
  if (!word.titleCase) return false
  if (INITIALS_AFTER.test(after)) return true
  if (INITIALS_BEFORE.test(before) && (SURNAME_FORM.test(word.key) || /^[a-z]/.test(word.key))) return true
  if (INTRODUCTION.test(before)) return true
  if (ordinary.has(word.key)) return false
  if (SELF_NAMING.test(before)) return true
  if (HELLO.test(before) && ADDRESS_END.test(after)) return true
  if (/this is $/i.test(before) && /^(?: \p{Lu}\S+)? from \p{Lu}/u.test(text.slice(word.end, word.end + 40)))
    return true
  return looksLikeSurname(word, before, ordinary)
}

/** A role, a courtesy, or a Russian imperative such as «Подскажите». */
const isNoName = ({ key }: Word): boolean => ROLE_WORDS.has(key) || COURTESIES.has(key) || /..[ийь]те$/.test(key)

function looksLikeSurname({ key }: Word, before: string, ordinary: Set<string>): boolean {
  const isSure = SURE_SURNAME.test(key)
  if (!(isSure || LONE_SURNAME.test(key)) || NO_SURNAME.test(key)) return false
  if (isSure) return !/(?<!\p{L})(?:во?|из|до|ул\.?|улиц\p{L}+|проспект\p{L}*) $/iu.test(before)
  // «Заказов» is a noun's plural where the texts speak of «заказ» or «заказы».
  const isPlural = ['', 'ы', 'и', 'а'].some((ending) => ordinary.has(key.replace(/[ое]в$/, ending)))
  return !isPlural && AFTER_A_WORD.test(before)
}

/** "Вера, добрый день" or "thanks will!". Only a participant's name counts in lower case. */
function isAddressed(word: Word, before: string, after: string, isParticipant: boolean): boolean {
  if (!word.capital && !isParticipant) return false
  if (before.endsWith('@')) return true
  if (word.start === 0) return /^[,:!]/.test(after)
  if (VOCATIVES.includes(word.key) && /[.!?)] $/.test(before)) return after.startsWith(',')
  return GREETING.test(before) && ADDRESS_END.test(after)
}

function continuesName(word: Word, name: Word, { evidence, ordinary }: NameIndex): boolean {
  if (isNoName(word)) return false
  if (PATRONYMIC.test(word.key)) return true
  const follows = word.start > name.start
  if (evidence.has(word.key)) return word.capital || (!name.capital && evidence.get(word.key) !== 'inside')
  if (!word.capital || ordinary.has(word.key)) return false
  if (SURNAME_FORM.test(word.key)) return true
  // «Мария Excel не открывает» names no Mrs Excel.
  if (!word.titleCase || isLatin(word) !== isLatin(name)) return false
  // A capital before a name may only open the sentence ("Ask John"), but a given name comes before a patronymic.
  return follows || PATRONYMIC.test(name.key)
}

const isLatin = ({ key }: Word): boolean => /^[a-z]/.test(key)
