import { randomInt } from 'node:crypto'
import { join } from 'node:path'
import { now } from '../requests/clock.js'
import { isAbandoned, startHeartbeat } from '../requests/heartbeat.js'
import { SharedLog } from './shared-log.js'

const ledgers = new Map<string, Ledger>()

export function ledgerOf(runDir: string): Ledger {
  const ledger = ledgers.get(runDir) ?? new Ledger(runDir)
  ledgers.set(runDir, ledger)
  return ledger
}

/** The dollars that all workers of a run have spent, and have reserved for their calls under way. */
export class Ledger {
  readonly #payments: SharedLog<[dollars: number]>
  readonly #reservations: SharedLog<[holder: number, dollars: number, renewedAt: number]>
  readonly #held = new Map<number, { dollars: number; renewedAt: number }>()
  readonly #ownHolders = new Set<number>()
  #paid = 0

  constructor(runDir: string) {
    this.#payments = new SharedLog(join(runDir, 'spent.bin'), 1)
    this.#reservations = new SharedLog(join(runDir, 'reserved.bin'), 3)
  }

  pay(dollars: number): void {
    this.#payments.append(dollars)
  }

  /** Returns a function that sets how many dollars one holder keeps reserved. */
  openReservation(): (dollars: number) => void {
    const holder = randomInt(2 ** 47)
    this.#ownHolders.add(holder)
    let held = 0
    let stopHeartbeat: (() => void) | undefined
    const renew = (): void => this.#reservations.append(holder, held, now())
    return (dollars) => {
      if (dollars === held) return
      held = dollars
      stopHeartbeat?.()
      renew()
      stopHeartbeat = held > 0 ? startHeartbeat(renew) : undefined
    }
  }

  /** What an ended worker had reserved counts as spent, because its calls were sent and will never be charged. */
  totals(): { spent: number; reserved: number } {
    // A call pays before it gives up its reservation, so in this order none is missed.
    for (const [holder, dollars, renewedAt] of this.#reservations.readNew()) {
      if (dollars === 0) this.#held.delete(holder)
      else this.#held.set(holder, { dollars, renewedAt })
    }
    for (const [dollars] of this.#payments.readNew()) this.#paid += dollars

    const totals = { spent: this.#paid, reserved: 0 }
    for (const [holder, { dollars, renewedAt }] of this.#held) {
      // An agent that blocks the event loop stops this worker's own heartbeat.
      const hasEnded = isAbandoned(renewedAt) && !this.#ownHolders.has(holder)
      totals[hasEnded ? 'spent' : 'reserved'] += dollars
    }
    return totals
  }
}
