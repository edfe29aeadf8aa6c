import { MAX_CACHED_WORDS, remembered } from '../text/remembered.js'
import type { Term } from '../text/terms.js'
import { stem } from '../text/words.js'
import { areComparable, countIn, type Passage, SAME_MATTER } from './source.js'

/** Words that mean the same on each side of the slash, and the opposite across it. */
const OPPOSITES = `
  enabled/disabled
  allowed permitted/forbidden prohibited
  required mandatory/optional
  automatic automatically/manual manually
  maximum max/minimum min
  more higher larger above/less fewer lower smaller below
  increase raise rise/decrease reduce cut fall lower
  before earlier/after later
  open/closed
  accept approve/reject decline
  add/remove delete
  include/exclude
  import/export
  online/offline
  public/private
  internal/external
  positive/negative
  включен включить/выключен отключен выключить отключить
  разрешен разрешается/запрещен запрещается
  автоматически/вручную
  максимум максимальный/минимум минимальный
  больше более выше/меньше менее ниже
  увеличить повысить повышает/уменьшить снизить снижает
  раньше/позже
  открыт/закрыт
  добавить/удалить
  импорт/экспорт
  платный/бесплатный
  启用 开启 打开/禁用 关闭 停用
  允许/禁止
  自动/手动
  最大 最多 上限/最小 最少 下限
  增加 提高/减少 降低
  之前/之后
  导入/导出
  免费/收费 付费`

const NEGATING_PREFIX = /^(?:un|dis|non|in(?=[ac])|не|бе[зс])(?=.{4})/

const SIDES = OPPOSITES.trim()
  .split(/\n\s*/)
  .map((line) => line.split('/').map((side) => side.split(' ').map(stem)))

/** The keys that mean the opposite of a word. */
const oppositesOf = remembered(MAX_CACHED_WORDS, (word: string): string[] => {
  const listed = SIDES.flatMap(([one = [], other = []]) =>
    one.includes(stem(word)) ? other : other.includes(stem(word)) ? one : [],
  )
  return NEGATING_PREFIX.test(word) ? [...listed, stem(word.replace(NEGATING_PREFIX, ''))] : listed
})

/**
 * The closest sentence, when it has the opposite of one of the claim's words in place of that word: "disabled" for
 * "enabled", "unpaid" for "paid", or another name. "Not enabled" for "disabled" is no opposite.
 */
export function findOppositeWord(claim: Term[], [best, ...others]: Passage[]): Passage | undefined {
  if (!best || !areComparable(claim, best) || countIn(best, claim) < SAME_MATTER * claim.length) return undefined
  const own = claim.filter(({ key }) => !best.byKey.has(key))
  const theirs = best.terms.filter(({ key }) => !claim.some((term) => term.key === key))
  const isOpposite = (a: Term, b: Term): boolean =>
    (a.polarity === 'denied') === (b.polarity === 'denied') &&
    (oppositesOf(a.word).includes(b.key) || oppositesOf(b.word).includes(a.key))
  const wordBefore = (terms: Term[], term: Term): string | undefined => terms[terms.indexOf(term) - 1]?.key
  const isOtherName = (a: Term, b: Term): boolean =>
    a.kind === 'name' &&
    b.kind === 'name' &&
    own.length === 1 &&
    wordBefore(claim, a) !== undefined &&
    wordBefore(claim, a) === wordBefore(best.terms, b)
  // A source may give both cases, each in a sentence of its own.
  const isSaidToo = ({ key }: Term): boolean =>
    others.some((other) => other.byKey.has(key) && countIn(other, claim) >= countIn(best, claim))
  return own.some(
    (term) => theirs.some((rival) => isOpposite(term, rival) || isOtherName(term, rival)) && !isSaidToo(term),
  )
    ? best
    : undefined
}
