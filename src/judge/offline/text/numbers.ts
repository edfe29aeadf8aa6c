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

const TENS_AND_UNIT = new RegExp(
  `(${TENS.slice(0, -1).join(' ').replaceAll(' ', '|')})[ -]([a-zа-я]{3,8})(?![a-zа-я])`,
  'gi',
)

/** One key for every spelling of a number or a month; nothing for any other word. */
export function numberKey(word: string): string | undefined {
  return /^-?\d/.test(word) ? canonicalDigits(word) : KEYS.get(word)
}

const HAN_DIGITS = '零一二三四五六七八九'
const HAN_POWERS: Record<string, number> = { 十: 10, 百: 100, 千: 1000 }
/** Numerals are parts of ordinary words too (一般, 十分, 统一), so only those that count something are numbers. */
const HAN_NUMBER =
  /(?<![统唯同每这那哪下上某万\d])(?:一(?=天|周|个月|年|个?小时|分钟)|(?!一[^十百千])[一二两三四五六七八九十][零一二两三四五六七八九十百千]{0,7}(?=[天日周月年秒个次件条位名人元张份台种倍岁吨万]|小时|分钟|公[斤里]))/g

/** Writes in digits the numbers that take several words or characters: 十四天, "twenty-five", «двадцать пять». */
export function withDigits(text: string): string {
  return text.replace(HAN_NUMBER, hanValue).replace(TENS_AND_UNIT, (all, tens: string, unit: string) => {
    const value = Number(KEYS.get(unit.toLowerCase()))
    return value < 10 ? String(Number(KEYS.get(tens.toLowerCase())) + value) : all
  })
}

function hanValue(numerals: string): string {
  let [total, digits] = [0, 0]
  for (const numeral of numerals.replaceAll('两', '二')) {
    const power = HAN_POWERS[numeral]
    if (power) total += (digits || 1) * power
    digits = power ? 0 : digits * 10 + HAN_DIGITS.indexOf(numeral)
  }
  return String(total + digits)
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
