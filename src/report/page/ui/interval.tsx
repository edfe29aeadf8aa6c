import type { VNode } from 'preact'
import type { Estimate } from '../../../summary/summary.js'
import type { Tone } from '../../blocks.js'

interface IntervalProps extends Omit<Estimate, 'n'> {
  /** Where the upright line stands. */
  threshold?: number | null
  tone?: Tone
}

export const percentOf = (share: number): string => `${Math.min(Math.max(share, 0), 1) * 100}%`

/** An interval on a 0..1 scale, with the mean as a dot. The same figures always stand beside it as text. */
export function Interval({ lower, mean, upper, threshold = null, tone }: IntervalProps): VNode {
  return (
    <div class={`interval ${tone ?? 'plain'}`} aria-hidden="true">
      {lower !== null && upper !== null && (
        <i class="range" style={{ left: percentOf(lower), width: percentOf(upper - lower) }} />
      )}
      {threshold !== null && <i class="threshold" style={{ left: percentOf(threshold) }} />}
      {mean !== null && <i class="mean" style={{ left: percentOf(mean) }} />}
    </div>
  )
}

export function Axis(): VNode {
  return (
    <>
      <span class="unseen">chart</span>
      <div class="axis" aria-hidden="true">
        {[0, 0.25, 0.5, 0.75, 1].map((tick) => (
          <span key={tick} style={{ left: percentOf(tick) }}>
            {tick}
          </span>
        ))}
      </div>
    </>
  )
}
