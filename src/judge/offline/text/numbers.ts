const NUMBER_WORDS = [
  'zero ноль',
  'one first один одна одно одного одной одну одном',
  'two second twice два две двух двум',
  'three third три трех трем',
  'four fourth четыре четырех',
  'five fifth пять пяти',
  'six sixth шесть шести',
  'seven seventh семь семи',
  'eight eighth восемь восьми',
  'nine ninth девять девяти',
  'ten tenth десять десяти',
  'eleven одиннадцать',
  'twelve двенадцать двенадцати',
  'thirteen тринадцать',
  'fourteen четырнадцать четырнадцати',
  'fifteen пятнадцать пятнадцати',
  'sixteen шестнадцать',
  'seventeen семнадцать',
  'eighteen восемнадцать',
  'nineteen девятнадцать',
]
const TENS = [
  'twenty двадцать двадцати',
  'thirty тридцать тридцати',
  'forty сорок сорока',
  'fifty пятьдесят пятидесяти',
  'sixty шестьдесят шестидесяти',
  'seventy семьдесят',
  'eighty восемьдесят',
  'ninety девяносто',
  'hundred сто ста',
]

const MONTHS = [
  'january jan январь января январе',
  'february feb февраль февраля феврале',
  'march март марта марте',
  'april apr апрель апреля апреле',
  'may май мая мае',
  'june июнь июня июне',
  'july июль июля июле',
  'august aug август августа августе',
  'september sept сентябрь сентября сентябре',
  'october oct октябрь октября октябре',
  'november nov ноябрь ноября ноябре',
  'december dec декабрь декабря декабре',
]

function spellings(words: string, key: string): [string, string][] {
  return words.split(' ').map((word) => [word, key])
}

const KEYS: ReadonlyMap<string, string> = new Map([
  ...NUMBER_WORDS.flatMap((words, index) => spellings(words, String(index))),
  ...TENS.flatMap((words, index) => spellings(words, String(20 + 10 * index))),
  ...MONTHS.flatMap((words, index) => spellings(words, `month ${index + 1}`)),
])

/** One key for every spelling of a number or a month; nothing for any other word. */
export function numberKey(word: string): string | undefined {
  return /^\d/.test(word) ? canonicalDigits(word) : KEYS.get(word)
}

const TIME_UNITS = [
  /^(?:seconds|секунд[а-я]{0,3})$/,
  /^(?:minutes?|минут[а-я]{0,3})$/,
  /^(?:hours?|час(?:а|ов|ам|ах)?)$/,
  /^(?:days?|день|дн(?:я|ей|ям|ях)|сут(?:ки|ок))$/,
  /^(?:weeks?|недел[а-я]{1,3})$/,
  /^(?:months?|месяц[а-я]{0,3})$/,
  /^(?:years?|год(?:а|ам|ах)?|лет)$/,
]

/** One key for every form of a unit of time; nothing for any other word. */
export function timeUnitKey(word: string): string | undefined {
  return TIME_UNITS.find((unit) => unit.test(word))?.source
}

/** `1,000`, `1 000` and `1000.00` are one number; `8.3.24` stays as it is. */
function canonicalDigits(token: string): string {
  const digits = token.replace(/[a-z]+$/, '')
  const ungrouped = /^[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.|$)/.test(digits) ? digits.replace(/[, ]/g, '') : digits
  return ungrouped
    .replaceAll(',', '.')
    .replace(/^(\d+)[.:]00?$/, '$1')
    .replace(/^0(?=\d(?::|$))/, '')
}
