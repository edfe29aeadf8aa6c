import type { VNode } from 'preact'
import { formatCount, plural } from '../../../core/text.js'
import type { ErrorAnalysis, Finding } from '../../../summary/analysis/index.js'
import { whereToLook } from '../../analysis.js'
import { formatPercent } from '../../numbers.js'
import { casesHref } from '../route.js'
import { Mark } from '../ui/badge.js'
import { Axis, Interval } from '../ui/interval.js'
import { Section, Table, useSome } from '../ui/layout.js'
import { Prose } from '../ui/text.js'

const CASES_SHOWN = 8

/** The failing cases by components, under each component's share of the blame. */
export function Analysis({ area, analysis }: { area: string; analysis: ErrorAnalysis }): VNode {
  const { failing, unexplained, components } = analysis
  const [cases, more] = useSome(analysis.cases, CASES_SHOWN)
  const all = <a href={casesHref({ area, show: 'failing' })}>See the failing cases</a>
  return (
    <Section title="Error analysis" hint={<Prose text={whereToLook(analysis)} />} action={all}>
      {unexplained < failing && (
        <>
          <Shares area={area} analysis={analysis} />
          <Table label="Failing cases by components" class="analysis">
            <thead>
              <tr>
                <th>failing case</th>
                {components.map(({ name }) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {cases.map(({ id, preview, findings }) => (
                <tr key={id}>
                  <th scope="row">
                    <div class="line">
                      <a href={casesHref({ area, show: 'failing', case: id })}>{id}</a>{' '}
                      <span class="dim">{preview}</span>
                    </div>
                  </th>
                  {components.map(({ name }) => {
                    const finding = findings.find(({ component }) => component === name)
                    return (
                      <td key={name} title={finding?.reason}>
                        {finding && <FindingMark finding={finding} />}
                      </td>
                    )
                  })}
                </tr>
              ))}
            </tbody>
          </Table>
          {more ??
            (cases.length < failing && (
              <p class="after dim">These are the first {cases.length}. The case list and errors.csv have them all.</p>
            ))}
        </>
      )}
    </Section>
  )
}

function Shares({ area, analysis: { failing, components } }: { area: string; analysis: ErrorAnalysis }): VNode {
  return (
    <Table label="Each component's share of the failures" class="stacks">
      <thead>
        <tr>
          <th>component</th>
          <th class="chart">
            <Axis />
          </th>
          <th class="number">share</th>
          <th class="number">interval</th>
          <th class="number">blamed in</th>
        </tr>
      </thead>
      <tbody>
        {components
          .filter(({ cases }) => cases > 0)
          .map(({ name, cases, share, lower, upper }) => (
            <tr key={name}>
              <th scope="row">
                <a href={casesHref({ area, blame: name })}>{name}</a>
              </th>
              <td class="chart">
                <Interval lower={lower} mean={share} upper={upper} />
              </td>
              <td class="number" data-label="share">
                <b>{formatPercent(share)}</b>
              </td>
              <td class="number" data-label="interval">
                {formatPercent(lower)}–{formatPercent(upper)}
              </td>
              <td class="number" data-label="blamed in">
                {formatCount(cases)} of {plural(failing, 'case')}
              </td>
            </tr>
          ))}
      </tbody>
    </Table>
  )
}

export function FindingMark({ finding: { blamed, source } }: { finding: Finding }): VNode {
  const label = blamed ? { error: 'error', metric: 'low score', review: 'poor review' }[source] : 'had bad input'
  return <Mark tone={blamed ? 'bad' : 'dim'} label={label} isSpelt />
}
