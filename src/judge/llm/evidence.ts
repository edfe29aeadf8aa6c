import type { Claim } from '../../core/judge.js'
import { clip } from '../../core/text.js'
import { sharedWords } from './quotes.js'

/** The model's decision on one claim, which has a `text`, or on one point, which has a `number`. */
interface Finding {
  text?: string
  number?: number
  evidence: string
  reason: string
  supported: boolean
}

/** A `Doubt` about any reply that lists its findings under `Field`. */
interface QuoteDoubt<Field extends string> {
  find(output: Record<Field, Finding[]>): string | undefined
  mend<Output extends Record<Field, Finding[]>>(first: Output, second: Output): Output
}

type FindQuote = (quote: string) => string | undefined

/**
 * Sends back support that rests on a quote that is not in the source. The other findings stand as first given, or a
 * second reply that listed only the corrected ones would raise the score.
 */
export function falseQuotes<Field extends string>(
  field: Field,
  findQuote: FindQuote,
  source: string,
): QuoteDoubt<Field> {
  const isUnproven = ({ supported, evidence }: Finding): boolean => supported && findQuote(evidence) === undefined
  return {
    find(output) {
      const unproven = output[field].find(isUnproven)
      if (unproven?.evidence.trim() === '') return `support needs evidence: words copied exactly from the ${source}`
      return unproven && `the evidence "${clip(unproven.evidence, 200)}" is not an exact quote from the ${source}`
    },
    mend(first, second) {
      const mended = (finding: Finding): Finding => second[field].find((again) => isSame(finding, again)) ?? finding
      return { ...first, [field]: first[field].map((finding) => (isUnproven(finding) ? mended(finding) : finding)) }
    },
  }
}

function isSame({ text = '', number }: Finding, { text: again = '', number: sameNumber }: Finding): boolean {
  return number === undefined ? sharedWords(text, again) === 1 : number === sameNumber
}

/** Support stands only on a quote that is really there. */
export function verified(
  text: string,
  { evidence: quote, reason, supported }: Finding,
  findQuote: FindQuote,
  source: string,
): Claim {
  const evidence = findQuote(quote)
  if (evidence !== undefined) return { text, supported, reason, evidence }
  return { text, supported: false, reason: supported ? `The judge's quote is not in the ${source}. ${reason}` : reason }
}
