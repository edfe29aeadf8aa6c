import { phrases } from '../text/phrases.js'

const PAUSE = '(?= ?[,.!:;。—–-]|$)'
export const SAYS_YES = new RegExp(`^(?:yes\\b|(?:yep|yeah|да|есть|можно|是的|可以的?|支持的?|有的?|能)${PAUSE})`)
export const SAYS_NO = new RegExp(
  `^(?:no|nope|(?:i am )?afraid not|not (?:yet|really|at the moment|currently)|нет|нельзя|пока нет|不|不行|不是|不能|没有|不可以|暂?不支持)${PAUSE}`,
)

/** Promises that it can be done somehow, and commits to nothing. */
export const VAGUE = phrases(
  '(?:right|proper|correct|appropriate|suitable|some|certain|enough) (?:settings?|setup|set-up|configuration|customi[sz]ation|tweak~|adjustments?)|(?:properly|correctly) (?:configured|set up)|(?:configured|set up) (?:properly|correctly)',
  'in (?:theory|principle)|theoretically|depend(?:s|ing) on (?:your|the|how) … (?:settings?|setup|configur~)|it depends|(?:should|may|might|could) (?:well )?(?:be (?:possible|able|doable|available|supported|achievable|a way)|work|exist|support)|somehow|anything is possible',
  '(?:правильн|соответствующ|определенн|нужн|должн|некотор|подходящ|грамотн)~ (?:настройк|настроек|доработк|конфигураци)~|(?:правильно|грамотно) настро~|в принципе|теоретически|в теории|зависит от … (?:настро|конфигураци)~|должно (?:получиться|работать|быть возможно)|при желании|как-нибудь',
  '理论上|原则上|(?:适当|正确|合适)的?(?:设置|配置)|取决于',
)
export const DENIAL = phrases(
  'not (?:[a-z]{1,12} )?(?:support~|available|possible|offer~|provide~|include~|implemented|exist|have|allow~|able|integrate~|part of)|can not|unsupported|unavailable|impossible|(?:is|are|has|have|offers?) no|no (?:such|way|support|option|built-in)|lacks?',
  'не (?:поддержива|предусмотр|реализова|уме[ею]|позволя|мож|получится|доступ|существу|входит|работает|выйдет|сможете)~|нельзя|невозмож~|недоступ~|отсутству~|нет',
  '不支持|不能|无法|不可以|没有|不提供|不具备|(?:尚未|暂未|还没)(?:上线|支持|提供|开放|实现)',
)
export const AFFIRMATION = phrases(
  'supports?|supported|available|possible|can|able to|allows?|lets you|offers?|provides?|includes?|exists?|there (?:is|are)|built-in|yes',
  'поддержива~|предусмотрен~|реализован~|уме[ею]т|позволя~|можно|может|можете|возмож~|доступ(?:ен|н~)|есть|существует|имеется|да',
  '支持|可以|能够|提供',
)
/** "It is supported" is about whatever was asked. */
export const POINTS_BACK = phrases(
  '^(?:(?:it|this|that|you can(?: not)?(?: do (?:it|that|this))?[.!]|there is)|not (?:supported|possible|available))|(?:this|that|such an?|the|no such) (?:feature|function|functionality|option|capability)|(?:support|do|offer|allow) (?:it|this|that)|no way to',
  'это|этого|так(?:ая|ой|ое|ого|ую)|^не [а-я]{1,20}[.!]?$|(?:эта|данная|этой|данной) (?:функци|возможност)~|这个?功能|该功能|^.{0,4}(?:支持|可以)的?[。!]?$',
)

/** Opens a yes, but a polite no as well. */
export const EAGERNESS = phrases('^(?:sure|of course|certainly|absolutely|конечно|разумеется|当然)')
/** After it, an opening yes only means "you are right": "Yes, I checked: labels are not supported." */
export const CLOSING_DENIAL =
  /(?:not (?:supported|available|possible)|unsupported|нет|нельзя|не (?:поддерживается|поддерживаются|предусмотрен[аоы]?)|不支持[^,]{0,20})[.!。]?$/
/** A denial in a clause of its own: "Labels: not supported". */
export const DETACHED_DENIAL =
  /(?:[,:—–-]| but| and| но) ?(?:(?:it |this |that |which )?is |это )?(?:пока )?(?:no|not (?:yet |currently )?(?:supported|available|possible)(?: yet)?|unsupported|нет|нельзя|не (?:поддерживается|(?:предусмотре|реализова)н[аоы]?))[.!]?$/
