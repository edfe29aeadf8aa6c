import { normalise } from '../text/normalise.js'
import { splitSentences } from '../text/sentences.js'
import { termsOf } from '../text/terms.js'
import { COURTESY, OFFER, OPENING, REQUEST, RHETORICAL, TELLING_QUESTION } from './conversation-cues.js'
import { ABSTENTION, BARE_ABSTENTION, REFERRAL } from './knowledge-cues.js'

/** A sentence, or a part of one, and what it does in the reply. */
export interface Utterance {
  text: string
  /** Normalised, without an opening greeting. */
  plain: string
  act: 'statement' | 'question' | 'abstention' | 'filler'
}

const QUESTION_MARK = /\?[!?"'”)_ ]{0,4}$/
export const CONTRAST = /(?:[,;] (?:but|however|though|although|но|однако|хотя|зато),? |; | but |[，,](?:但是?|不过))/i
const BEFORE_QUESTION = new RegExp(`${CONTRAST.source}|, (?:so|поэтому) |，所以`, 'i')
const JOINT = /, | [—–-] | and (?=the |i )|，/
/** Opens a clause that cannot stand as a statement of its own. */
const DEPENDENT =
  /^(?:(?:if|whether|wh(?:at|ich|en|ere|ile|o|y)|how|as|for|on|in|to|about|regarding|based|according|after|since|because|although|or|is|are|was|does|did|has|если|что|чтобы|как[а-я]{0,3}|где|когда|почему|сколько|по|об?|в|на|насчет|исходя|поскольку|(?:[а-я]{1,20} ){1,2}ли) |关于|如果|如有|根据)/
const MIN_STATEMENT_TERMS = 3

export function utterancesOf(answer: string): Utterance[] {
  const utterances = splitSentences(answer).flatMap(readSentence)
  const abstains = utterances.some(({ act }) => act === 'abstention')
  let hasAnswered = false
  for (const [index, utterance] of utterances.entries()) {
    const { act, plain } = utterance
    const next = utterances[index + 1]?.act
    if (act === 'question' && plain.endsWith(':') && next) {
      utterance.act = 'filler'
      askItems(utterances, index + 1)
    } else if (
      (act === 'question' && next === 'statement' && RHETORICAL.test(plain)) ||
      (act === 'question' && hasAnswered && OFFER.test(plain)) ||
      (act === 'statement' && next === 'question' && plain.endsWith(':')) ||
      (act !== 'abstention' && abstains && REFERRAL.test(plain))
    ) {
      utterance.act = 'filler'
    }
    hasAnswered ||= utterance.act === 'statement' || act === 'abstention'
  }
  return utterances
}

/** The items under "Please tell me:" are what it asks. They end where a full sentence begins. */
function askItems(utterances: Utterance[], first: number): void {
  for (let index = first; index < utterances.length; index++) {
    const item = utterances[index]
    if (item?.act !== 'statement' || (index > first && /^[A-ZА-ЯЁ].*[.!]$/.test(item.text))) return
    item.act = 'question'
  }
}

/** "I am not sure, but check the rights" both abstains and answers, so each side is read by itself. */
function readSentence(sentence: string): Utterance[] {
  const whole = readPart(sentence)
  if (whole.act === 'statement') return [whole]
  const texts = sentence.split(whole.act === 'question' ? BEFORE_QUESTION : CONTRAST)
  const sides = texts.length > 1 ? texts.map(readPart) : [whole]
  const [head = whole] = sides
  const tells =
    sides.some(({ act }) => act === 'abstention') || (isMainClause(head) && sides.at(-1)?.act === 'question')
  if (whole.act === 'question' && !tells) return [whole]
  return sides.flatMap((side) => (side.act === 'abstention' || side.act === 'filler' ? splitOffRider(side) : side))
}

/** A statement or a request must not vanish because a comma joins it to a courtesy or an abstention. */
function splitOffRider(utterance: Utterance): Utterance[] {
  const joint = JOINT.exec(utterance.text)
  if (!joint) return [utterance]
  const head = readPart(utterance.text.slice(0, joint.index))
  const tail = readPart(utterance.text.slice(joint.index + joint[0].length))
  const splits =
    tail.act === 'question' ||
    (standsAlone(head) && tail.act === utterance.act) ||
    (standsAlone(tail) && (BARE_ABSTENTION.test(head.plain) || head.act === 'filler'))
  return splits ? [head, tail] : [utterance]
}

const isMainClause = ({ act, plain }: Utterance): boolean => act === 'statement' && !DEPENDENT.test(plain)

function standsAlone(utterance: Utterance): boolean {
  if (!isMainClause(utterance)) return false
  return termsOf(utterance.plain).filter((term) => term.kind !== 'framing').length >= MIN_STATEMENT_TERMS
}

function readPart(text: string): Utterance {
  const plain = normalise(text).replace(OPENING, '')
  return { text, plain, act: actOf(plain) }
}

function actOf(plain: string): Utterance['act'] {
  if (TELLING_QUESTION.test(plain)) return 'statement'
  if (QUESTION_MARK.test(plain)) return COURTESY.test(plain) ? 'filler' : 'question'
  if (ABSTENTION.test(plain)) return 'abstention'
  if (plain === '' || COURTESY.test(plain)) return 'filler'
  return REQUEST.test(plain) ? 'question' : 'statement'
}
