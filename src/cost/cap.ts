import { join } from 'node:path'
import type { RunSettings } from '../core/settings.js'
import { haltRun, throwIfHalted } from '../scope/halt.js'
import { currentScope, inScope, type Scope } from '../scope/scope.js'
import { offTheClock } from '../scope/timer.js'
import { addToLedger, ledgerTotal } from './ledger.js'

type Cap = Pick<RunSettings, 'runDir' | 'maxCost'>

/** The calls that one worker makes to one agent or model. */
interface Payer {
  underWay: number
  ended: number
  dearest: number
  /** Its share of the ledger of reservations. */
  reserved: number
  waiting: (() => void)[]
}

interface MeteredScope extends Scope {
  meter?: { dollars: number }
}

/** Early calls may be unusually cheap, so each one that ends vouches for only a few more. */
const TRUST_PER_CALL = 3
/** Sums of doubles drift, and five payments of $0.01 must reach $0.05. */
const ROUNDING = 1e-9

const payers = new Map<string, Payer>()
const spentFile = (runDir: string): string => join(runDir, 'spent.bin')
const reservedFile = (runDir: string): string => join(runDir, 'reserved.bin')

/** Adds a payment to the ledger, and halts the run when that reaches the cap. Does nothing without a cap. */
export function charge(run: Cap, dollars: number): void {
  if (run.maxCost === undefined || !(dollars > 0)) return
  const { meter }: MeteredScope = currentScope()
  if (meter) meter.dollars += dollars
  addToLedger(spentFile(run.runDir), dollars)
  haltIfOverCap(run)
}

/** The ledger outlives a halt, so a watch that has spent its cap stays stopped. */
export function haltIfOverCap({ runDir, maxCost }: Cap): void {
  if (maxCost === undefined) return
  const spent = ledgerTotal(spentFile(runDir))
  if (spent === 0 || spent < maxCost - ROUNDING) return
  // No total, because the first halt stands and calls may still be under way.
  haltRun(runDir, { cause: 'spending_cap', message: `Spending has reached the cap of $${maxCost} (EVAL_MAX_COST).` })
}

/**
 * Starts `call`, which charges its own cost, once the cap has room for it beside the calls under way in all workers.
 * Each is taken to cost as much as the dearest so far of the same `name`. A lone call needs no room, so the run goes on
 * until the cap is reached.
 */
export function withinCap<Result>(run: Cap | undefined, name: string, call: () => Promise<Result>): Promise<Result> {
  return run?.maxCost === undefined ? call() : metered(run, name, call)
}

async function metered<Result>(run: Cap, name: string, call: () => Promise<Result>): Promise<Result> {
  const key = `${run.runDir}\n${name}`
  const payer = payers.get(key) ?? { underWay: 0, ended: 0, dearest: 0, reserved: 0, waiting: [] }
  payers.set(key, payer)
  const turn = new Promise<void>((resolve) => payer.waiting.push(resolve))
  admit(run, payer)
  await offTheClock(turn)
  const meter = { dollars: 0 }
  try {
    haltIfOverCap(run)
    throwIfHalted(run.runDir)
    const scope: MeteredScope = { meter }
    return await inScope(scope, call)
  } finally {
    payer.underWay--
    payer.ended++
    payer.dearest = Math.max(payer.dearest, meter.dollars)
    admit(run, payer)
  }
}

function admit({ runDir, maxCost = 0 }: Cap, payer: Payer): void {
  const reserve = (): void => {
    const dollars = payer.underWay * payer.dearest
    addToLedger(reservedFile(runDir), dollars - payer.reserved)
    payer.reserved = dollars
  }
  const hasRoom = (): boolean =>
    payer.underWay <= payer.ended * TRUST_PER_CALL &&
    ledgerTotal(reservedFile(runDir)) + ledgerTotal(spentFile(runDir)) + payer.dearest <= maxCost + ROUNDING
  reserve()
  while (payer.waiting.length > 0 && (payer.underWay === 0 || hasRoom())) {
    payer.underWay++
    reserve()
    payer.waiting.shift()?.()
  }
}
