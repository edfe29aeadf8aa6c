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
  #spent = 0

  constructor(runDir: string) {
    this.#payments = new SharedLog(join(runDir, 'spent.bin'), 1)
    this.#reservations = new SharedLog(join(runDir, 'reserved.bin'), 3)
  }

  pay(dollars: number): void {
    this.#payments.append(dollars)
  }

  spent(): number {
    for (const [dollars] of this.#payments.readNew()) this.#spent += dollars
    return this.#spent
  }

  /** Returns a function that sets how many dollars one holder keeps reserved. */
  openReservation(): (dollars: number) => void {
    const holder = randomInt(2 ** 47)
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

  reserved(): number {
    for (const [holder, dollars, renewedAt] of this.#reservations.readNew()) {
      this.#held.set(holder, { dollars, renewedAt })
    }
    let total = 0
    for (const [holder, { dollars, renewedAt }] of this.#held) {
      if (dollars === 0 || isAbandoned(renewedAt)) this.#held.delete(holder)
      else total += dollars
    }
    return total
  }
}
