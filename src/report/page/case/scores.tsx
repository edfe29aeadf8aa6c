import type { VNode } from 'preact'
import { unique } from '../../../core/collections.js'
import type { ScoreDetail } from '../../../core/score.js'
import { isGated } from '../../../summary/case-scores.js'
import type { Summary } from '../../../summary/summary.js'
import type { PageRecord } from '../../html/page-data.js'
import { formatScore } from '../../numbers.js'
import type { Case } from '../cases/case-index.js'
import { flipsOf } from '../cases/filters.js'
import { callStatus, STATUSES, standingOf } from '../cases/status.js'
import { Mark } from '../ui/badge.js'
import { Prose, Value } from '../ui/text.js'
import { Claims } from './claims.js'
import { Field, Labelled } from './field.js'

interface ScoresProps {
  item: Case
  call: PageRecord
  summary: Summary
  /** The metric that the list is filtered by. It comes first. */
  leading: string | undefined
}

export function Scores({ item: { area, id, variant }, call, summary, leading }: ScoresProps): VNode {
  const metrics = unique([...Object.keys(area.thresholds), ...Object.keys(call.scores)])
  const outcomes = new Map(Object.entries(call.scores))
  const details = new Map(Object.entries(call.details ?? {}))
  if (metrics.length === 0) return <p class="dim">None was recorded.</p>
  return (
    <ul class="card scores">
      {metrics
        .sort((a, b) => Number(b === leading) - Number(a === leading))
        .map((metric) => {
          const counted = standingOf(call, area, metric)
          const { label, tone } = STATUSES[callStatus(call, area, metric)]
          const flips = variant === area.variants?.[0] ? flipsOf(summary, { area: area.name, metric }) : []
          const before = flips.find((flip) => flip.id === id)?.before
          const reason = outcomes.get(metric)?.reason ?? (counted === 'missing' && 'The body recorded no score.')
          const facts = [
            (tone === 'bad' || counted === 'judge_error') && typeof counted !== 'number' && 'counts as 0',
            before !== undefined && `baseline ${formatScore(before)}`,
            isGated(area, metric) ? `threshold ${area.thresholds[metric]}` : 'tracked',
          ]
          return (
            <li key={metric}>
              <header>
                <Mark tone={tone} label={label} />
                <h4>{metric}</h4>
                <span class="dim">{facts.filter(Boolean).join(' · ')}</span>
                <b class={`number ${tone}`}>{typeof counted === 'number' ? formatScore(counted) : label}</b>
              </header>
              {reason && (
                <div class="dim">
                  <Value value={reason} />
                </div>
              )}
              <Working detail={details.get(metric) ?? {}} />
            </li>
          )
        })}
    </ul>
  )
}

function Working({ detail }: { detail: ScoreDetail }): VNode {
  const { claims = [], checkedAgainst, missed = [], questionPairs = [], notes, rawJudgeReply } = detail
  const source = checkedAgainst === 'contexts' ? 'the contexts' : 'the reference'
  return (
    <>
      <Claims label={checkedAgainst ? `Claims, against ${source}` : 'Checked'} claims={claims} />
      {missed.length > 0 && (
        <Labelled label="Left out">
          <ul class="claims">
            {missed.map((text, position) => (
              <li key={position}>
                <Mark tone="bad" label="left out" />
                {text}
              </li>
            ))}
          </ul>
        </Labelled>
      )}
      {questionPairs.length > 0 && <QuestionPairs pairs={questionPairs} />}
      {notes && (
        <div class="field value">
          <Prose text={notes.replace(/^- /gm, '• ').replaceAll('\n\n', '\n')} />
        </div>
      )}
      <Field label="The judge replied" value={rawJudgeReply} />
    </>
  )
}

function QuestionPairs({ pairs }: { pairs: NonNullable<ScoreDetail['questionPairs']> }): VNode {
  return (
    <table class="questions" aria-label="Matched questions">
      <thead>
        <tr>
          <th>from the reply</th>
          <th>expected</th>
          <th class="number">similarity</th>
        </tr>
      </thead>
      <tbody>
        {pairs.map(({ asked, expected, similarity }, position) => (
          <tr key={position}>
            <td>{asked ?? <Mark tone="bad" label="not asked" isSpelt />}</td>
            <td>{expected ?? <Mark tone="bad" label="not expected" isSpelt />}</td>
            <td class="number">{formatScore(similarity ?? null)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}
