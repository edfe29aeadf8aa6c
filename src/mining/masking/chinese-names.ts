import { applyRules, type Find, type Rule } from './find.js'
import { CHINESE_ROLES, CHINESE_SURNAMES } from './name-lists.js'

const HAN = /\p{sc=Han}+/gu
const SURNAME = `[${CHINESE_SURNAMES}]`
const PERSON = new RegExp(`^(?:${SURNAME}|[小老阿])`)
const [SHORTEST, LONGEST] = [2, 6]

const RULES: Rule[] = [
  // The title stays: "[name]先生".
  {
    kind: 'name',
    pattern: new RegExp(
      `(?<![谢提最很较太如任])${SURNAME}(?=先生|女士|小姐|经理|老师|师傅|[总工姐哥](?:[\\P{L}您你好说]|$))`,
      'gu',
    ),
  },
  { kind: 'name', pattern: new RegExp(`(?<=谢谢)${SURNAME}(?=先生|女士|小姐|经理|老师|师傅|[总工姐哥])`, 'gu') },
  {
    kind: 'name',
    pattern: new RegExp(`(?:我叫|(?:姓名|联系人|收件人|收货人)[是为: ]{0,2})(${SURNAME}\\p{sc=Han}{1,2})`, 'gu'),
  },
  { kind: 'name', pattern: new RegExp(`我是(${SURNAME}\\p{sc=Han}{1,2})(?!\\p{L})`, 'gu') },
]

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
  const finds = applyRules(RULES, text)
  for (let start = 0; start < text.length && names.size > 0; start++) {
    for (let end = start + SHORTEST; end <= Math.min(start + LONGEST, text.length); end++) {
      if (names.has(text.slice(start, end))) finds.push({ kind: 'name', start, end })
    }
  }
  return finds
}
