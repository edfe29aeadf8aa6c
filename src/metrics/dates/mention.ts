import type { Day } from '../../core/calendar.js'

/** A date as it is written in a text. */
export interface Mention {
  text: string
  /** Two when nothing says which number is the day; none when the calendar has no such day. */
  readings: Day[]
}
