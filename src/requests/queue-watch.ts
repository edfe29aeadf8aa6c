import { now } from './clock.js'
/** One answered request. */
export interface Reply {
  latencyMs: number
  /** The part of the latency for which this process had nothing to do, and so was waiting for the server. */
  idleMs: number
  /** Requests in flight ahead of it when it was sent. */
  depth: number
  /** Requests sent before it that are still unanswered. */
  overtook: number
  /** Requests in flight when it was answered, itself included. */
  inFlight: number
}

/** Replies in a row that came back in about the order in which they were sent. */
interface Streak {
  startedAt: number
  firstLatencyMs: number
  replies: number
  widest: number
  /** The chance of so orderly a streak from a server that works on everything at once. */
  chance: number
  /** It began with the first reply to a burst. */
  fromIdle: boolean
}

/** Shorter waits are as likely to be noise, and do no harm. */
export const MIN_WAIT_MS = 50
/** Enough to put off the deadlines of a burst, which must happen early and is soon undone. */
const SUSPECT = { chance: 1 / 4, slowdown: 1.25 }
/** Enough to lower the limit. */
const CERTAIN = { chance: 1 / 500, slowdown: 1.8 }

/**
 * Notices a server that accepts every request and silently works on a few at a time. Its replies come back in order
 * and ever later; those of a parallel server either overtake each other or all take about as long.
 */
export class QueueWatch {
  #streak: Streak | undefined
  #idle = true

  /** Of the streak's first reply, which did not have to wait. */
  get firstLatencyMs(): number | undefined {
    return this.#streak?.firstLatencyMs
  }

  observe({ latencyMs, overtook, inFlight }: Reply): void {
    const chance = (overtook + 1) / inFlight
    if (overtook > 0 && chance > 1 / 3) {
      this.#streak = undefined
    } else {
      const startedAt = now()
      this.#streak ??= { startedAt, firstLatencyMs: latencyMs, replies: 0, widest: 1, chance: 1, fromIdle: this.#idle }
      this.#streak.replies++
      this.#streak.widest = Math.max(this.#streak.widest, overtook + 1)
      this.#streak.chance *= chance
    }
    this.#idle = false
  }

  reset(idle: boolean): void {
    this.#streak = undefined
    this.#idle = idle
  }

  /** About how many requests the server works on at once, if one that has taken `latencyMs` has been in a queue. */
  slots(latencyMs: number, proof: 'suspect' | 'certain'): number | undefined {
    const streak = this.#streak
    if (!streak || (proof === 'suspect' && !streak.fromIdle)) return undefined
    const { chance, slowdown } = proof === 'suspect' ? SUSPECT : CERTAIN
    const waited = latencyMs > Math.max(streak.firstLatencyMs * slowdown, streak.firstLatencyMs + MIN_WAIT_MS)
    if (streak.chance > chance || !waited) return undefined
    // Little's law: requests in service = rate of replies × time that one takes without waiting.
    const sinceFirstMs = now() - streak.startedAt
    const rate = streak.replies / (streak.fromIdle ? sinceFirstMs + streak.firstLatencyMs : sinceFirstMs)
    return Math.max(streak.widest, Math.round(rate * streak.firstLatencyMs))
  }
}
