import { sentences, terms } from '../../shared/text.js'
import type { Instructions } from './instructions.js'

const YES_OR_NO = /^(can|does|do|is|are|will)\b(?! you (help|tell|explain))|\sли\s|^(а )?(у вас )?(есть|можно)\s/i
const NEGATION = /\b(no|not|cannot)\b|(?<!\p{L})(не|нет|нельзя)(?!\p{L})/iu

/** Words that frame a question and say nothing of its subject. */
const FRAMING = new Set(
  terms(`Quillstock program system support possible way able need want get use please
    программа система поддерживает поддержка возможность умеет нужно хочу подскажите пожалуйста`),
)

/** The share of a question's terms that a sentence must hold to answer it. A term in its title counts half. */
const ENOUGH = { forVerdict: 0.5, forAnswer: 0.25 }

export function isYesOrNo(request: string): boolean {
  return sentences(request).some((sentence) => sentence.endsWith('?') && YES_OR_NO.test(sentence))
}

/** Quotes the sentences that share most terms with the request. */
export function answer(request: string, found: string, { phrases, maxSentences }: Instructions): string {
  const asked = [...new Set(terms(request))].filter((term) => !FRAMING.has(term))
  const candidates = found.split('\n\n').flatMap((article) => {
    const [title = '', ...lines] = sentences(article)
    const inTitle = terms(title)
    return lines.map((text) => {
      const inText = terms(text)
      const weights = asked.map((term): number => (inText.includes(term) ? 1 : inTitle.includes(term) ? 0.5 : 0))
      return { title, text, share: weights.reduce((sum, weight) => sum + weight, 0) / (asked.length || 1) }
    })
  })
  const ranked = candidates.toSorted((a, b) => b.share - a.share)
  const best = ranked[0]
  const wantsVerdict = isYesOrNo(request)

  if (!best || best.share < (wantsVerdict ? ENOUGH.forVerdict : ENOUGH.forAnswer)) return phrases.Unknown ?? ''
  if (wantsVerdict) return `${phrases[NEGATION.test(best.text) ? 'Ruled out' : 'Confirmed'] ?? ''} ${best.text}`.trim()
  const quoted = ranked.filter(({ title, share }) => title === best.title && share >= best.share / 2)
  return quoted
    .slice(0, maxSentences)
    .map(({ text }) => text)
    .join(' ')
}
