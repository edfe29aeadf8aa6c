import type { VNode } from 'preact'
import type { Claim } from '../../../core/judge.js'
import { Mark } from '../ui/badge.js'
import { Labelled } from './field.js'

export function Claims({ label, claims }: { label: string; claims: Claim[] }): VNode | null {
  if (claims.length === 0) return null
  return (
    <Labelled label={label}>
      <ul class="claims">
        {claims.map(({ text, supported, evidence, reason }, position) => (
          <li key={position}>
            <Mark tone={supported ? 'good' : 'bad'} label={supported ? 'supported' : 'not supported'} />
            <div>
              <p>{text}</p>
              {evidence && <blockquote>{evidence}</blockquote>}
              {reason && <p class="dim">{reason}</p>}
            </div>
          </li>
        ))}
      </ul>
    </Labelled>
  )
}
