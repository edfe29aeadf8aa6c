import type { Find } from './find.js'
import { CHINESE_DOUBLE_SURNAMES, CHINESE_GIVEN, CHINESE_ROLES, CHINESE_SURNAMES } from './name-lists.js'

const HAN = /\p{sc=Han}+/gu
const SURNAME = new RegExp(`${CHINESE_DOUBLE_SURNAMES.join('|')}|[${CHINESE_SURNAMES}]`, 'gu')
const PERSON = new RegExp(`^(?:${SURNAME.source}|[小老阿])`)
const GIVEN_NAME = new RegExp(`^[${CHINESE_GIVEN}]+$`)
const TITLE = /^(?:先生|女士|小姐|经理|老师|师傅|总监|主任|主管|会计|老板|[总工姐哥](?:[\P{L}您你好说]|$))/u
const NAMING = /(?:我叫|姓名[是为: ]{0,2})$/
/** These lead to a name as often as to an ordinary word. */
const MAY_NAME = /(?:我是|[叫找]|(?:联系|收件|收货|负责)人[是为: ]{0,2})$/
const [SHORTEST, LONGEST] = [2, 6]
/** How much text on each side of a surname is split into words. */
const CONTEXT = 8

let segmenter: Intl.Segmenter | undefined

/** The ways in which a chat may spell the Chinese names among these display names. */
export function indexChineseNames(displayNames: Iterable<string>): Set<string> {
  const names = new Set<string>()
  for (const displayName of displayNames) {
    const parts = displayName.replace(CHINESE_ROLES, ' ').match(HAN) ?? []
    // Telegram keeps the family name in a field of its own, and may show it last.
    for (const name of [...parts, parts.join(''), parts.toReversed().join('')]) {
      // Two characters with no family name, such as 阳光, are an ordinary word.
      if (name.length < SHORTEST || (name.length === SHORTEST && !PERSON.test(name))) continue
      names.add(name)
      if (name.length === 3 && PERSON.test(name)) names.add(name.slice(1))
    }
  }
  return names
}

/** Chinese has no spaces or capitals, so known names are sought at every position. */
export function findChineseNames(text: string, names: ReadonlySet<string>): Find[] {
  if (!/\p{sc=Han}/u.test(text)) return []
  const finds = [...text.matchAll(SURNAME)].flatMap(({ 0: surname, index }) => nameAt(text, index, surname) ?? [])
  for (let start = 0; start < text.length && names.size > 0; start++) {
    for (let end = start + SHORTEST; end <= Math.min(start + LONGEST, text.length); end++) {
      if (names.has(text.slice(start, end))) finds.push({ kind: 'name', start, end })
    }
  }
  return finds
}

/** The name that a surname's character opens, unless it is part of a word, as in 高级 and 一张. */
function nameAt(text: string, start: number, surname: string): Find | undefined {
  const end = start + surname.length
  const before = text.slice(Math.max(0, start - CONTEXT), start)
  const after = text.slice(end, end + CONTEXT)
  const isNamed = NAMING.test(before)
  const isCued = isNamed || MAY_NAME.test(before)
  const isFamiliar = /[小老姓]$/.test(before)
  if (!isCued && !isFamiliar && !TITLE.test(after) && !GIVEN_NAME.test(after.slice(0, 1))) return undefined

  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' })
  const words = segmenter.segment(before + surname + after)
  const edges = new Set(Array.from(words, ({ index, segment }) => start - before.length + index + segment.length))
  const isEdge = (at: number): boolean => at === 0 || edges.has(at)
  const name = (length: number): Find => ({ kind: 'name', start, end: end + length })
  // 小王 and 我姓王, but not 大小张数.
  if (isFamiliar && (isEdge(start - 1) || before.endsWith('姓')) && isEdge(end)) return name(0)
  if (!isEdge(start)) return undefined
  // The title stays: "[name]先生".
  if (TITLE.test(after)) return name(0)
  if (!isNamed && !isEdge(end)) return undefined
  const isGivenName = (length: number): boolean => {
    const given = after.slice(0, length)
    const fits =
      GIVEN_NAME.test(given) || (isCued && /^\p{sc=Han}+$/u.test(given) && !/^\p{L}/u.test(after.slice(length)))
    return given.length === length && fits && isEdge(end + length)
  }
  const length = [2, 1].find(isGivenName) ?? (isNamed ? [1, 2].find((one) => isEdge(end + one)) : undefined)
  return length === undefined ? undefined : name(length)
}
