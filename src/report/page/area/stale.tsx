import type { VNode } from 'preact'
import type { StaleReference } from '../../../core/record.js'
import type { AreaSummary } from '../../../summary/summary.js'
import { Claims } from '../case/claims.js'
import { Field } from '../case/field.js'
import type { CaseIndex } from '../cases/case-index.js'
import { casesHref } from '../route.js'
import { Section, useSome } from '../ui/layout.js'
import { Prose } from '../ui/text.js'

const FLAGS_SHOWN = 3

export const STALE_ADVICE =
  'The knowledge base supports the answer, and the reference does not. Settle it with `npx evalbound review`.'

export function StaleReferences({ area, index }: { area: AreaSummary; index: CaseIndex }): VNode | null {
  const [ids, more] = useSome(area.staleReferences, FLAGS_SHOWN)
  if (ids.length === 0) return null
  return (
    <Section title="References that may be stale" hint={<Prose text={STALE_ADVICE} />}>
      {ids.map((id) => {
        const flag = index.find(area.name, id)?.calls.find((call) => call.staleReference)?.staleReference
        return (
          <article key={id} class="card stale">
            <h3>
              <a href={casesHref({ area: area.name, show: 'stale', case: id })}>{id}</a>
            </h3>
            {flag && <StaleEvidence flag={flag} />}
          </article>
        )
      })}
      {more}
    </Section>
  )
}

function StaleEvidence({ flag: { reference, answer, claims } }: { flag: StaleReference }): VNode {
  return (
    <>
      <div class="pair">
        <Field label="Answer" value={answer} />
        <Field label="Reference" value={reference} />
      </div>
      <Claims label="In the knowledge base" claims={claims} />
    </>
  )
}
