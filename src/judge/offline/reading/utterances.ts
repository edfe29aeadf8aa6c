import { normalise } from '../text/normalise.js'
import { phrases } from '../text/phrases.js'
import { splitSentences } from '../text/sentences.js'
import { ABSTENTION, COURTESY, OPENING, REFERRAL, REQUEST } from './cues.js'

/** A sentence, or one side of its "but", and what it does in the reply. */
export interface Utterance {
  text: string
  /** Normalised, without an opening greeting. */
  plain: string
  act: 'statement' | 'question' | 'abstention' | 'filler'
}

const CONTRAST = /(?:[,;] (?:but|however|though|although|но|однако|хотя|зато),? |; | but |，(?:但是?|不过))/i
const QUESTION_MARK = /\?[!?"'”)*_ ]{0,4}$/
/** The speaker's own question, asked in order to answer it. */
const RHETORICAL = phrases(
  '^(?:so |and |but )?(?:why|how so|the (?:reason|result|catch|fix)|what next|guess what|sounds? [a-z]{1,12})\\?',
  '^(?:so |and |but )?(?:what does (?:this|that|it) mean(?! (?:to|in|by) you)|how does (?:it|this|that) work|why (?:does|is) (?:this|that|it)|how (?:do|can|should) (?:i|we)|how to|what to do|who would not|wondering|want to know|did you know)',
  '^(?:а |и |так )?(?:почему(?: так(?: происходит)?)?|зачем|что (?:это (?:значит|означает|дает)|делать|дальше)|в чем (?:причина|дело)|как (?:это )?(?:работает|[а-я]{2,15}ть(?: это)?))\\?',
  '^(?:为什么|怎么办)呢?\\?',
)

export function utterancesOf(answer: string): Utterance[] {
  const utterances = splitSentences(answer).flatMap(readSentence)
  const abstains = utterances.some(({ act }) => act === 'abstention')
  for (const [index, utterance] of utterances.entries()) {
    const next = utterances[index + 1]
    const isAnsweredAtOnce =
      utterance.act === 'question' && next?.act === 'statement' && RHETORICAL.test(utterance.plain)
    const leadsToQuestions = utterance.plain.endsWith(':') && next?.act === 'question'
    const isBrushOff = abstains && utterance.act !== 'abstention' && REFERRAL.test(utterance.plain)
    if (isAnsweredAtOnce || leadsToQuestions || isBrushOff) utterance.act = 'filler'
    // The items under "Please tell me:" are what it asks.
    else if (utterance.act === 'question' && utterance.plain.endsWith(':') && next) {
      utterance.act = 'filler'
      askItems(utterances, index + 1)
    }
  }
  return utterances
}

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
  const parts = sentence.split(CONTRAST)
  if (whole.act === 'statement' || parts.length === 1) return [whole]
  const sides = parts.map(readPart)
  return whole.act === 'question' && !sides.some(({ act }) => act === 'abstention') ? [whole] : sides
}

function readPart(text: string): Utterance {
  const plain = normalise(text).replace(OPENING, '')
  return { text, plain, act: actOf(plain) }
}

function actOf(plain: string): Utterance['act'] {
  if (QUESTION_MARK.test(plain)) return COURTESY.test(plain) ? 'filler' : 'question'
  if (ABSTENTION.test(plain)) return 'abstention'
  if (plain === '' || COURTESY.test(plain)) return 'filler'
  return REQUEST.test(plain) ? 'question' : 'statement'
}
