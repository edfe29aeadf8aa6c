import type { VNode } from 'preact'

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5'

/** Each state has a shape of its own, so that none rests on colour. */
const PATHS = {
  good: 'M3 8.5l3.25 3.25L13 4.75',
  bad: 'M4 4l8 8M12 4l-8 8',
  warn: 'M8 2l6.5 11.5h-13zM8 6.75v2.5M8 11.4v.1',
  dim: 'M4.5 8h7',
  partial: `${RING}v12.5M10 3v10M12 4.5v7`,
  brand: 'M2 2v12M5.5 8H15M10.25 6.5a1.5 1.5 0 1 0 0 3a1.5 1.5 0 1 0 0-3',
  up: 'M4 10l4-4l4 4',
  down: 'M4 6l4 4l4-4',
  back: 'M10 4L6 8l4 4',
  forward: 'M6 4l4 4l-4 4',
}

export type IconName = keyof typeof PATHS

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}
