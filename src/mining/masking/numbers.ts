import { isCard, isIban, isInn, isSnils } from './checksums.js'
import { applyRules, type Find, type Kind, type Rule } from './find.js'

// A number stands alone when it is no part of a longer code, version, date, decimal or time.
const ALONE_LEFT = String.raw`(?<![\dA-Za-z]|\d[.:\-])`
const ALONE_RIGHT = String.raw`(?![\dA-Za-z]|[.:\-]\d)`

const DOCUMENT_WORDS = [
  'заказ|накладн|договор|документ|артикул|штрих-?код|заявк|обращени|сч[её]т|фактур|трек|отправлени|товар|ячейк|парти|ошибк|сборк|сумм',
  String.raw`order|invoice|ticket|sku|barcode|tracking|build|error|serial|\bpart\b|\bpo\b`,
  '订单|单号|运单|编号|发票|条码|报错|错误',
]
const DOCUMENT_LABEL = new RegExp(
  String.raw`(?:${DOCUMENT_WORDS.join('|')})\p{Ll}{0,3}\s{0,2}(?:№|#|no\.?|number|id|code|номер|号码?|码)?[\s:是为]{0,3}$`,
  'iu',
)
const DATE = /^(?:\d{1,2}[.-]\d{1,2}[.-]\d{4}|\d{4}[.-]\d\d[.-]\d\d)(?!\d)/

const digitCount = (value: string): number => value.replace(/\D/g, '').length

/** A layout that only this kind of number has. */
function shaped(kind: Kind, shape: RegExp, accepts?: Rule['accepts']): Rule {
  return { kind, pattern: new RegExp(`${ALONE_LEFT}(?:${shape.source})${ALONE_RIGHT}`, 'g'), accepts }
}

/** Bare digits that are probably of this kind, unless the words before them name a document. */
function bare(kind: Kind, shape: RegExp, check: (value: string) => boolean = () => true): Rule {
  return shaped(kind, shape, (value, before) => check(value) && !DOCUMENT_LABEL.test(before))
}

/** Any number of about the right length after its label. A mistyped one gives away as much as a valid one. */
function labelled(kind: Kind, label: RegExp, fewestDigits: number): Rule {
  const number = String.raw`(?:[A-Z]{1,2})?\(?\d(?:(?:[ \-()/]{0,2}| ?(?:№|номер) ?)\d){4,29}[A-Z\d]{0,12}`
  return {
    kind,
    pattern: new RegExp(String.raw`(?<![a-zа-яё])(?:${label.source})[^\d\n,;!?]{0,16}?(${number})(?!\.\d)`, 'giu'),
    accepts: (value, before) => digitCount(value) >= fewestDigits && !DATE.test(value) && !DOCUMENT_LABEL.test(before),
  }
}

const RULES: Rule[] = [
  labelled(
    'tax number',
    /(?:инн|снилс|огрн(?:ип)?|кпп|иин|бин|унп|[ії]пн|inn|snils|ssn|i?tin|ein|vat|tax.?(?:id|number))(?![a-zа-яё])/u,
    9,
  ),
  labelled('tax number', /税号|纳税人识别号|信用代码/u, 8),
  labelled('id number', /паспорт|passport|身份证|护照/u, 7),
  shaped('id number', /(?<=[Сс]ерия:? )\d\d ?\d\d,? (?:номер|№) ?\d{6}/), // Russian passport
  labelled('card', /карт[аыуе]|card|卡号|银行卡/u, 13),
  labelled(
    'phone',
    /тел(?:ефон|(?![а-яё]))|моб(?:ильн|(?![а-яё]))|(?:пере|по)?звоните|(?:tele)?phone|tel\b|mobile|cell\b|(?:call|reach|text) me|my number|мой номер|whatsapp|ватсап|电话|手机|座机/u,
    6,
  ),

  shaped('id number', /[1-9]\d{5} ?(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d ?\d{3}[\dXx]/), // Chinese resident
  bare('id number', /[1-8]\d{7}(?:0[1-9]|1[0-2])[0-3]\d{4}/), // its older, 15-digit form
  shaped('tax number', /9[1-3]\d{6}[\dA-HJ-NP-RTUWXY]{10}/), // Chinese company
  shaped('tax number', /\d{3}-\d{3}-\d{3}[ -]\d\d/), // SNILS
  bare('tax number', /\d{3}-\d\d-\d{4}/), // SSN
  shaped('account', /[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?[A-Z\d]{1,3})?/, isIban),
  shaped('account', /[34]0\d{3} ?(?:810|643|840|978|156)(?: ?\d){12}/), // Russian bank
  shaped(
    'card',
    /[2-6]\d{3}(?:(?: {1,2}|-)\d{4}){3}(?:[ -]\d{3}(?!\d))?|3\d{3}[ -]\d{6}[ -]\d{5}/,
    (value) => !/^(?:20\d\d\D?){4}/.test(value),
  ),
  bare('card', /[2-6]\d{14,18}/, isCard),
  // «Счёт» is an invoice, but also what money is sent to.
  shaped('card', /[2-6]\d{15}/, (value, before) => isCard(value) && /сч[её]т\p{L}?:? $/iu.test(before)),

  // A sum such as "+1 500 000" has too few digits.
  { kind: 'phone', pattern: /(?<![\d+])\+ ?[1-9](?:[ ().-]{0,3}\d){8,14}(?!\d)/g, accepts: isInternationalPhone },
  shaped('phone', /(?:[78][ -]?)?(?:\(\d{3,5}\)[ -]?\d{1,3}[ -]?\d\d[ -]?\d\d)/),
  shaped(
    'phone',
    /(?:[78][ -]?)?[3489]\d\d[ -]\d{3}[ -]\d\d[ -]\d\d|[78][ -]?[34789]\d\d(?:[ -]\d{3}[ -]\d\d[ -]?\d\d|[ -]\d{7}|[ -]\d\d[ -]\d\d[ -]\d{3})|[78][ -]9\d{9}/,
  ),
  bare('phone', /(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}/),
  shaped('phone', /(?:86[ -]?)?1[3-9]\d[ -]\d{4}[ -]\d{4}/),
  bare('phone', /[78][34789]\d{9}|9\d{9}|(?:86)?1[3-9]\d{9}|380\d{9}|375\d{9}/),
  bare('phone', /0[1-9]\d{1,2}-\d{7,8}|0[1-9]\d{1,2} \d{3,4} \d{4}|07\d{3} ?\d{6}|\(0\d{2,3}\) ?\d{3,4}[ -]?\d{4}/),
  bare('phone', /(?:[78]\.)?9\d\d\.\d{3}\.\d\d\.\d\d|9\d\d[ -]\d{7}/),
  bare('phone', /[1-9]\d\d-\d\d-\d\d/),

  bare('tax number', /(?!00)(?:\d{12}|\d{10})/, isInn),
  bare('tax number', /(?!00)\d{3} ?\d{3} ?\d{3} ?\d\d/, isSnils),
]

function isInternationalPhone(value: string): boolean {
  const isAmount = /^\+ ?\d{1,3}(?: \d{3})* ?\d*\.\d{1,2}$/.test(value) || /^\+\d+\.\d+$/.test(value)
  return !isAmount && !DATE.test(value.slice(1).trim())
}

/** Phone, card, bank, tax and identity numbers. Of two rules that find the same text, the earlier names it. */
export function findNumbers(text: string): Find[] {
  return /\d(?:\D{0,3}\d){5}/.test(text) ? applyRules(RULES, text) : []
}
