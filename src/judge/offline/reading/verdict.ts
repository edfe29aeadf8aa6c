import type { Reading } from '../../../core/judge.js'
import type { Verdict } from '../../../core/verdict.js'
import { splitSentences } from '../text/sentences.js'
import { keysOf, termsOf } from '../text/terms.js'
import { BARE_ABSTENTION, HEDGE } from './knowledge-cues.js'
import { CONTRAST, type Utterance } from './utterances.js'
import {
  AFFIRMATION,
  CLOSING_DENIAL,
  DENIAL,
  DETACHED_DENIAL,
  EAGERNESS,
  POINTS_BACK,
  SAYS_NO,
  SAYS_YES,
  VAGUE,
} from './verdict-cues.js'

interface Stance {
  says: Verdict | 'vague'
  /** It is plainly about the feature in question. A stance that is not counts only when there is no other. */
  isFirm: boolean
}

/** Shares of the question's terms that a statement repeats. */
const COVERAGE = { touches: 0.3, restates: 0.5, repeats: 0.75 }
/** "It is supported" refers to the question only in a short sentence near the start of a reply. */
const LEADING_UTTERANCES = 3
const BRIEF_TERMS = 10

export function readVerdict(utterances: Utterance[], question = ''): Omit<Reading, 'questions'> {
  const topic = topicOf(question)
  const taken = utterances.map((utterance, index) => stanceOf(utterance, topic, index))
  const stances = taken.filter((stance) => stance !== undefined)
  const outright = new Set(
    utterances.flatMap((utterance, index) =>
      isAgreedNo(utterance, taken[index]) ? 'no' : (outrightVerdict(utterance) ?? []),
    ),
  )
  const says = [...outright][0] ?? (stances.find(({ isFirm }) => isFirm) ?? stances[0])?.says
  const isVague =
    stances.some((stance) => stance.says === 'vague') ||
    utterances.some((utterance) => offers(utterance, (side) => VAGUE.test(side) || (says !== 'no' && isGuess(side))))
  const isMuddled =
    outright.size > 1 ||
    (outright.size > 0 && utterances.some(({ plain }) => BARE_ABSTENTION.test(plain))) ||
    (says === 'unknown' && isVague)
  const verdict = says === undefined || says === 'vague' || isMuddled ? null : says
  // What is possible instead, after a clear no, is a workaround and not the feature.
  const affirms = verdict !== 'no' && stances.some((stance) => stance.says === 'yes' && stance.isFirm)
  return { verdict, suggestsFeature: says === 'yes' || outright.has('yes') || isVague || affirms }
}

const isGuess = (plain: string): boolean => HEDGE.test(plain) && AFFIRMATION.test(plain.replace(HEDGE, ''))

/** Each side of a "but" is read by itself: "It is not built in, but it should work with the right settings." */
function offers({ act, plain }: Utterance, hints: (side: string) => boolean): boolean {
  return act === 'statement' && hints(plain) && plain.split(CONTRAST).some((side) => hints(side) && !DENIAL.test(side))
}

function isAgreedNo({ plain }: Utterance, stance: Stance | undefined): boolean {
  const denies = stance?.says === 'no' && stance.isFirm
  return denies && SAYS_YES.test(plain) && CLOSING_DENIAL.test(plain) && !CONTRAST.test(plain)
}

/** A yes or no in so many words. */
export function outrightVerdict({ act, plain }: Utterance): Verdict | undefined {
  if (act !== 'statement') return undefined
  if (SAYS_YES.test(plain)) return VAGUE.test(plain) ? undefined : 'yes'
  return SAYS_NO.test(plain) ? 'no' : undefined
}

/** The terms of the question proper, without the story that leads up to it. */
function topicOf(question: string): Set<string> {
  const asked = keysOf(splitSentences(question).findLast((sentence) => /[?？]$/.test(sentence)) ?? '')
  return asked.size > 1 ? asked : keysOf(question)
}

function stanceOf({ act, plain }: Utterance, topic: Set<string>, position: number): Stance | undefined {
  if (act === 'abstention') return { says: 'unknown', isFirm: true }
  if (act !== 'statement') return undefined
  const terms = termsOf(plain)
  const shared = terms.filter((term) => topic.has(term.key))
  const negated = shared.filter((term) => term.polarity !== 'positive')
  const isNegative =
    shared.length === 0 ? DENIAL.test(plain) : negated.length * 2 >= shared.length || DETACHED_DENIAL.test(plain)
  if (!isNegative && VAGUE.test(plain)) return { says: 'vague', isFirm: true }

  const says = isNegative ? 'no' : HEDGE.test(plain) ? 'vague' : 'yes'
  const coverage = new Set(shared.map((term) => term.key)).size / Math.max(1, topic.size)
  const hasCue = (isNegative ? DENIAL : AFFIRMATION).test(plain)
  const isBrief = position < LEADING_UTTERANCES && terms.length <= BRIEF_TERMS
  const pointsBack = topic.size === 0 || (isBrief && POINTS_BACK.test(plain))
  const isFirm = coverage >= COVERAGE.repeats || (hasCue && (pointsBack || coverage >= COVERAGE.restates))
  const isLikely = coverage >= (hasCue ? COVERAGE.touches : COVERAGE.restates) || EAGERNESS.test(plain)
  return isFirm || isLikely ? { says, isFirm } : undefined
}
