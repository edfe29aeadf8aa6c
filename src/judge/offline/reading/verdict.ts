import type { Reading } from '../../../core/judge.js'
import type { Verdict } from '../../../core/verdict.js'
import { phrases } from '../text/phrases.js'
import { splitSentences } from '../text/sentences.js'
import { countShared } from '../text/similarities.js'
import { keysOf, termsOf } from '../text/terms.js'
import { HEDGE } from './cues.js'
import type { Utterance } from './utterances.js'

type Stance = Verdict | 'vague'

const PAUSE = '(?= ?[,.!:;。—–-]|$)'
const SAYS_YES = new RegExp(`^(?:yes\\b|(?:yep|yeah|да|есть|можно|是的|可以|支持|有|能)${PAUSE})`)
const SAYS_NO = new RegExp(
  `^(?:no|nope|not (?:yet|really|at the moment|currently)|нет|нельзя|пока нет|不|不行|不是|不能|没有)${PAUSE}`,
)

/** Promises that it can be done somehow, and commits to nothing. */
const VAGUE = phrases(
  '(?:right|proper|correct|appropriate|suitable|some|certain|enough) (?:settings?|setup|set-up|configuration|customi[sz]ation|tweak~|adjustments?)|(?:properly|correctly) (?:configured|set up)|(?:configured|set up) (?:properly|correctly)',
  'in (?:theory|principle)|theoretically|depend(?:s|ing) on (?:your|the|how) … (?:settings?|setup|configur~)|it depends|(?:should|may|might|could) (?:well )?(?:be (?:possible|able|doable|available|supported|achievable|a way)|work|exist|support)|somehow|anything is possible',
  '(?:правильн|соответствующ|определенн|нужн|должн|некотор|подходящ|грамотн)~ (?:настройк|настроек|доработк|конфигураци)~|(?:правильно|грамотно) настро~|в принципе|теоретически|в теории|зависит от … (?:настро|конфигураци)~|должно (?:получиться|работать|быть возможно)|при желании|как-нибудь',
  '理论上|原则上|(?:适当|正确|合适)的?(?:设置|配置)|取决于',
)
const DENIAL = phrases(
  'not (?:[a-z]{1,12} )?(?:support~|available|possible|offer~|provide~|include~|implemented|exist|have|allow~|able|integrate~|part of)|can not|unsupported|unavailable|impossible|(?:is|are|has|have|offers?) no|no (?:such|way|support|option|built-in)|lacks?',
  'не (?:поддержива|предусмотр|реализова|уме[ею]|позволя|мож|получится|доступ|существу|входит|работает|выйдет|сможете)~|нельзя|невозмож~|недоступ~|отсутству~|нет',
  '不支持|不能|无法|不可以|没有|不提供',
)
const AFFIRMATION = phrases(
  'supports?|supported|available|possible|can|able to|allows?|lets you|offers?|provides?|includes?|exists?|there (?:is|are)|has|built-in|of course|certainly|absolutely',
  'поддержива~|предусмотрен~|реализован~|уме[ею]т|позволя~|можно|может|можете|возмож~|доступ(?:ен|н~)|есть|существует|имеется|конечно',
  '支持|可以|能够|提供',
)
/** "It is supported" is about whatever was asked. */
const POINTS_BACK = phrases(
  '^(?:(?:sure|of course|certainly|absolutely)[,.!]|(?:it|this|that|you can(?: not)?(?: do (?:it|that|this))?[.!]|there is)|not (?:supported|possible|available))|(?:this|that|such an?|the|no such) (?:feature|function|functionality|option|capability)|(?:support|do|offer|allow) (?:it|this|that)',
  '^конечно|это|этого|так(?:ая|ой|ое|ого|ую)|^не [а-я]{1,20}[.!]?$|(?:эта|данная|этой|данной) (?:функци|возможност)~|这个?功能|该功能|^不?(?:支持|可以)',
)

/** The share of the question's terms that a plain statement must repeat to count as an answer to it. */
const RESTATES = 0.5

export function readVerdict(utterances: Utterance[], question = ''): Omit<Reading, 'questions'> {
  const topic = topicOf(question)
  const outright = new Set(utterances.flatMap((utterance) => outrightVerdict(utterance) ?? []))
  const stances = utterances.flatMap((utterance) => stanceOf(utterance, topic) ?? [])
  const [stance] = outright.size > 0 ? outright : stances
  const isMuddled = outright.size > 1 || (stance === 'unknown' && stances.includes('vague'))
  const verdict = stance === undefined || stance === 'vague' || isMuddled ? null : stance
  // What is possible instead, after a clear no, is a workaround and not the feature.
  const hints = stances.includes('vague') || (verdict !== 'no' && stances.includes('yes'))
  return { verdict, suggestsFeature: outright.has('yes') || hints }
}

export function outrightVerdict({ act, plain }: Utterance): Verdict | undefined {
  if (act !== 'statement') return undefined
  if (SAYS_YES.test(plain)) return 'yes'
  return SAYS_NO.test(plain) ? 'no' : undefined
}

/** The terms of the question proper, without the story that leads up to it. */
function topicOf(question: string): Set<string> {
  const asked = keysOf(splitSentences(question).findLast((sentence) => /[?？]$/.test(sentence)) ?? '')
  return asked.size > 1 ? asked : keysOf(question)
}

function stanceOf({ act, plain }: Utterance, topic: Set<string>): Stance | undefined {
  if (act === 'abstention') return 'unknown'
  if (act !== 'statement') return undefined
  const terms = termsOf(plain)
  const shared = terms.filter((term) => topic.has(term.key))
  const coverage = countShared(new Set(shared.map((term) => term.key)), topic) / topic.size
  const isNegative =
    shared.length > 0
      ? shared.filter((term) => term.polarity !== 'positive').length * 2 >= shared.length
      : DENIAL.test(plain)
  if (!isNegative && VAGUE.test(plain)) return 'vague'
  const isAboutIt = topic.size === 0 || coverage >= RESTATES / 2 || POINTS_BACK.test(plain)
  if (coverage >= RESTATES || (isAboutIt && (isNegative ? DENIAL : AFFIRMATION).test(plain))) {
    if (isNegative) return 'no'
    return HEDGE.test(plain) ? 'vague' : 'yes'
  }
  return undefined
}
