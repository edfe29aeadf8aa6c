import { clearTimeout, setTimeout } from 'node:timers'
import type { RunSettings } from '../core/settings.js'
import { haltRun, throwIfHalted } from '../scope/halt.js'
import { currentScope, inScope, type Scope } from '../scope/scope.js'
import { offTheClock } from '../scope/timer.js'
import { ledgerOf } from './ledger.js'

type Cap = Pick<RunSettings, 'runDir' | 'maxCost'>

/** The calls that one worker makes to one agent or model. */
interface Payer {
  underWay: number
  ended: number
  dearest: number
  reserve(dollars: number): void
  waiting: (() => void)[]
  nextLook?: NodeJS.Timeout
}

interface MeteredScope extends Scope {
  meter?: { dollars: number }
}

/** Early calls may be unusually cheap, so each one that ends vouches for only a few more. */
const TRUST_PER_CALL = 3
/** Sums of doubles drift, and five payments of $0.01 must reach $0.05. */
const ROUNDING = 1e-9
/** How often a payer with no call under way looks whether the others have left it room. */
const RECHECK_MS = 50

const payers = new Map<string, Payer>()

/** Adds a payment to the ledger, and halts the run when that reaches the cap. Does nothing without a cap. */
export function charge(run: Cap, dollars: number): void {
  if (run.maxCost === undefined || !(dollars > 0)) return
  const { meter }: MeteredScope = currentScope()
  if (meter) meter.dollars += dollars
  ledgerOf(run.runDir).pay(dollars)
  haltIfOverCap(run)
}

/** The ledger outlives a halt, so a watch that has spent its cap stays stopped. */
export function haltIfOverCap({ runDir, maxCost }: Cap): void {
  if (maxCost === undefined) return
  const { spent } = ledgerOf(runDir).totals()
  if (spent === 0 || spent < maxCost - ROUNDING) return
  // No total, because the first halt stands and calls may still be under way.
  haltRun(runDir, { cause: 'spending_cap', message: `Spending has reached the cap of $${maxCost} (EVAL_MAX_COST).` })
}

/**
 * Starts `call`, which charges its own cost, once the cap has room for it beside the calls under way in all workers.
 * Each is taken to cost as much as the dearest so far of the same `name`. A lone call needs only some room, not all
 * that it may cost, so the run goes on until the cap is reached.
 */
export function withinCap<Result>(run: Cap | undefined, name: string, call: () => Promise<Result>): Promise<Result> {
  if (run?.maxCost === undefined) return call()
  // A call inside another is part of its cost, and would wait for ever for the room that the outer one holds.
  const { meter }: MeteredScope = currentScope()
  return meter ? call() : metered(run, name, call)
}

async function metered<Result>(run: Cap, name: string, call: () => Promise<Result>): Promise<Result> {
  const payer = payerOf(run, name)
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

function payerOf({ runDir }: Cap, name: string): Payer {
  const key = `${runDir}\n${name}`
  const payer = payers.get(key) ?? {
    underWay: 0,
    ended: 0,
    dearest: 0,
    reserve: ledgerOf(runDir).openReservation(),
    waiting: [],
  }
  payers.set(key, payer)
  return payer
}

function admit(run: Cap, payer: Payer): void {
  clearTimeout(payer.nextLook)
  payer.reserve(payer.underWay * payer.dearest)
  while (payer.waiting.length > 0 && hasRoom(run, payer)) {
    payer.underWay++
    payer.reserve(payer.underWay * payer.dearest)
    payer.waiting.shift()?.()
  }
  if (payer.waiting.length > 0 && payer.underWay === 0) payer.nextLook = setTimeout(admit, RECHECK_MS, run, payer)
}

function hasRoom({ runDir, maxCost = 0 }: Cap, { underWay, ended, dearest }: Payer): boolean {
  if (underWay > ended * TRUST_PER_CALL) return false
  const { spent, reserved } = ledgerOf(runDir).totals()
  const room = maxCost - spent - reserved
  if (underWay > 0) return dearest <= room + ROUNDING
  // With nothing reserved there is nothing to wait for: the call either runs or meets the halt.
  return room > ROUNDING || reserved === 0
}
