import type { Categories } from '../core/categories.js'
import { unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import { didYouMean } from '../core/text.js'
import { isRecord, isShare, isText } from '../metrics/values.js'
import { textArgument, wrongArgument } from './arguments.js'
import type { Matcher, MatcherOptions } from './definition.js'

const COMMON_OPTIONS = ['metric', 'min', 'judge', 'question', 'categories']

export function checkOptions(options: unknown, matcher: Matcher): MatcherOptions {
  if (options === undefined || options === null) return {}
  if (!isRecord(options)) throw wrongArgument('options', 'an object', options)
  refuseUnknownKeys('option', options, [...(matcher.options ?? []), ...COMMON_OPTIONS])

  const { metric, min, judge, question, categories } = options
  checkPerMetric('metric', metric, matcher.metrics, isText, 'a name')
  checkPerMetric('min', min, matcher.metrics, isShare, 'a number in 0..1')
  if (question !== undefined) textArgument('question', question)
  if (judge !== undefined && !isRecord(judge)) throw wrongArgument('judge', 'a Judge, such as offlineJudge()', judge)
  if (categories !== undefined && !areCategories(categories)) {
    throw wrongArgument('categories', 'an object of names and descriptions', categories)
  }
  return options
}

/** The name that each of `metrics` is recorded under. A name that the user gave is never prefixed by the step. */
export function recordedNames(metrics: readonly string[], rename: MatcherOptions['metric'], step?: string): string[] {
  const names = metrics.map((metric, index) => {
    if (typeof rename === 'string') return index === 0 ? rename : `${rename}.${metric}`
    return rename?.[metric] ?? (step === undefined ? metric : `${step}.${metric}`)
  })
  if (unique(names).length < names.length)
    throw new InputError(`metric gives two metrics one name: ${names.join(', ')}`)
  return names
}

function checkPerMetric(
  name: string,
  value: unknown,
  metrics: readonly string[],
  holds: (value: unknown) => boolean,
  wanted: string,
): void {
  if (value === undefined) return
  if (isRecord(value)) refuseUnknownKeys('metric', value, metrics)
  const values = isRecord(value) ? Object.values(value) : [value]
  if (!values.every(holds)) throw wrongArgument(name, `${wanted}, or one for each metric`, value)
}

function refuseUnknownKeys(kind: string, given: object, known: readonly string[]): void {
  const unknown = Object.keys(given).find((key) => !known.includes(key))
  if (unknown === undefined) return
  throw new InputError(`unknown ${kind} "${unknown}"; it has ${known.join(', ')}.${didYouMean(unknown, known)}`)
}

function areCategories(value: unknown): value is Categories {
  return isRecord(value) && Object.keys(value).length > 0 && Object.values(value).every(isText)
}
