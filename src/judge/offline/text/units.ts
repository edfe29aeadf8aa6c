import { MAX_CACHED_WORDS, remembered } from './remembered.js'

/** The spellings of each unit. `~` is any word ending. */
const UNITS = [
  'seconds|секунд~|秒钟?',
  'minutes?|минут~|分钟',
  'hours?|час(?:а|ов|ам|ах)?|小时',
  'days?|день|дн(?:я|ей|ям|ях)|сут(?:ки|ок)|天',
  'weeks?|недел~|周|星期',
  'months?|месяц~|月',
  'years?|год(?:а|ам|ах)?|лет|年',
  'am',
  'pm',
  'kb|kilobytes?|кб',
  'mb|megabytes?|мб',
  'gb|gigabytes?|гб',
  'tb|terabytes?|тб',
  'g|grams?|грамм~|克',
  'kg|kilograms?|кг|килограмм~|公斤|千克',
  'tons?|tonnes?|тонн~|吨',
  'mm|мм|毫米',
  'cm|см|厘米',
  'met(?:er|re)s?|метр~|米',
  'km|kilomet(?:er|re)s?|км|километр~|公里',
  'miles?',
  '%|percent|процент~',
  '\\$|usd|dollars?|доллар~|美元',
  '€|eur|euros?|евро|欧元',
  '₽|rub|ro?ubles?|руб|рубл~',
  '¥|cny|yuan|юан~|元',
  'thousand|тыс|тысяч~',
  '万',
  'million|млн|миллион~',
  'billion|млрд|миллиард~',
]

const PATTERNS = UNITS.map((spellings) => new RegExp(`^(?:${spellings.replaceAll('~', '[а-я]{0,3}')})$`))

const indexOfUnit = remembered(MAX_CACHED_WORDS, (word) => PATTERNS.findIndex((pattern) => pattern.test(word)))

/** The signs that stand for a unit, as a character class. A currency's may come before its number. */
export const UNIT_SIGN = '[%$€₽¥]'

/** One key for every spelling of a unit; nothing for any other word. */
export function unitKey(word: string): number | undefined {
  const index = indexOfUnit(word)
  return index < 0 ? undefined : index
}
