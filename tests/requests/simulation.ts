import { syncBuiltinESMExports } from 'node:module'
import { performance as thread } from 'node:perf_hooks'
import timers from 'node:timers'
import { afterEach, beforeEach, vi } from 'vitest'
import { HttpError, requestPolicy } from '../../src/requests/policy.js'
import { CallTimer } from '../../src/scope/timer.js'

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

/** The options of an agent adapter. */
export const AGENT = { timeoutMs: Infinity, retryInterrupted: false, retryStatuses: [429, 502, 503, 504, 529] }

let endpoints = 0
export const freshPolicy = (options) => requestPolicy(`server-${endpoints++}`, options)

let busyMs = 0

/** Work that keeps the event loop busy. Calls take it in turn. */
let working = Promise.resolve()
export function compute(ms) {
  working = working.then(() => sleep(ms)).then(() => (busyMs += ms))
  return working
}

/** The source imports its clocks, out of the reach of fake timers, so those are replaced as well. */
export function useSimulatedTime() {
  const names = ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval']
  const useGlobalTimers = () => {
    for (const name of names) timers[name] = globalThis[name]
    syncBuiltinESMExports()
  }
  beforeEach(() => {
    vi.useFakeTimers({ toFake: [...names, 'Date', 'performance'], loopLimit: 1e6 })
    useGlobalTimers()
    Object.assign(thread, { now: () => performance.now(), eventLoopUtilization: () => ({ active: busyMs }) })
  })
  afterEach(() => {
    vi.useRealTimers()
    useGlobalTimers()
    delete thread.now
    delete thread.eventLoopUtilization
  })
}

/** Runs `count` calls at once, each under its own 60 s timer as an agent's is. */
export async function simulate(count, call) {
  const start = performance.now()
  const pending = Array.from({ length: count }, async (_, index) => {
    const timer = new CallTimer(60_000)
    const error = await timer
      .run(() => call(index))
      .then(
        () => undefined,
        (reason) => reason,
      )
    return { error, seconds: timer.elapsedMs / 1000, endedAt: performance.now() }
  })
  await vi.runAllTimersAsync()
  const calls = await Promise.all(pending)
  return {
    errors: calls.flatMap(({ error }) => error ?? []),
    latencies: calls.map(({ seconds }) => seconds),
    seconds: (Math.max(...calls.map(({ endedAt }) => endedAt)) - start) / 1000,
  }
}

/** A server that works on `slots` requests at once and silently queues the rest. `refuse` may return a failure. */
export function server({ slots = Infinity, seconds = () => 1, refuse = () => undefined }) {
  const queue = []
  const state = { requests: 0, open: 0, peak: 0, workSeconds: [], handle }
  let busy = 0
  async function handle() {
    const number = state.requests++
    const refusal = refuse(number, state.open)
    if (refusal) return sleep(10).then(() => Promise.reject(refusal))
    state.peak = Math.max(state.peak, ++state.open)
    if (busy < slots) busy++
    else await new Promise((resolve) => queue.push(resolve))
    state.workSeconds.push(seconds(number))
    await sleep(state.workSeconds.at(-1) * 1000)
    state.open--
    if (queue.length > 0) queue.shift()()
    else busy--
  }
  return state
}

export const tooMany = (retryAfter) => new HttpError(429, 'slow down', retryAfter ? { 'retry-after': retryAfter } : {})
