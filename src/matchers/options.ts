import { unique } from '../core/collections.js'
import { InputError } from '../core/errors.js'
import { checkOptions, isRecord, isScore, type OptionRule } from '../core/options.js'
import { isText } from '../metrics/blank.js'
import type { Matcher, MatcherOptions } from './definition.js'

export function matcherOptions(name: string, options: unknown, { metrics, options: own }: Matcher): MatcherOptions {
  if (options === undefined || options === null) return {}
  const perMetric = (wanted: string, accepts: (value: unknown) => boolean): OptionRule => [
    `${wanted}, or an object with one for any of ${metrics.join(', ')}`,
    (value) =>
      isRecord(value)
        ? Object.entries(value).every(([key, each]) => metrics.includes(key) && accepts(each))
        : accepts(value),
  ]
  checkOptions(name, options, {
    ...own,
    metric: perMetric('a name', isText),
    min: perMetric('a number in 0..1', isScore),
    judge: ['a Judge, such as offlineJudge()', (value) => isRecord(value) && isText(value.name)],
    question: ['a non-empty string', isText],
    categories: [
      'an object of names and descriptions',
      (value) => isRecord(value) && Object.values(value).every(isText),
    ],
  })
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
