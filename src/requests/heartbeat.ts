import { clearInterval, setInterval } from 'node:timers'
import { now } from './clock.js'

// A worker can be ended at any moment, so whatever it holds for the whole run lapses unless it is renewed.
const HEARTBEAT_MS = 1000
const ABANDONED_MS = 10_000

/** Calls `renew` on every beat, until the returned function is called. */
export function startHeartbeat(renew: () => void): () => void {
  const interval = setInterval(() => {
    try {
      renew()
    } catch {
      // No caller is there to be told, and the next beat tries again.
    }
  }, HEARTBEAT_MS).unref()
  return () => clearInterval(interval)
}

export function isAbandoned(renewedAt: number): boolean {
  return now() - renewedAt >= ABANDONED_MS
}
