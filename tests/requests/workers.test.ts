import { mkdtempSync, readdirSync, rmSync, utimesSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { haltRun } from '../../src/scope/halt.js'
import { sleep, tooMany } from './simulation.js'

/** Each copy of the modules has its own memory, as a Vitest worker has, and shares only the run's folder. */
async function startWorkers(count, options = {}) {
  const runDir = mkdtempSync(join(tmpdir(), 'evalbound-run-'))
  onTestFinished(() => rmSync(runDir, { recursive: true }))
  const workers = []
  while (workers.length < count) {
    vi.resetModules()
    const { requestPolicy } = await import('../../src/requests/policy.js')
    const { inScope } = await import('../../src/scope/scope.js')
    workers.push((attempt) => inScope({ run: { runDir } }, () => requestPolicy('api', options).run(attempt)))
  }
  return { runDir, workers }
}

const times = (count, task) => Promise.all(Array.from({ length: count }, task))

async function openAtEachStart(options) {
  const { workers } = await startWorkers(3, options)
  const openAtStart = []
  let open = 0
  const attempt = async () => {
    openAtStart.push(++open)
    await sleep(60)
    open--
  }
  await Promise.all(workers.map((send) => times(64, () => send(attempt))))
  return openAtStart
}

test('workers share one limit until the server has kept up, and then each has its own', async () => {
  const openAtStart = await openAtEachStart({})
  expect(Math.max(...openAtStart.slice(0, 39))).toBe(32)
  expect(Math.max(...openAtStart)).toBeGreaterThan(64)
})

test('an explicit concurrency holds for all workers together', async () => {
  expect(Math.max(...(await openAtEachStart({ concurrency: 24 })))).toBe(24)
})

test('a Retry-After given to one worker holds back the others', async () => {
  const { workers } = await startWorkers(2)
  await times(8, () => workers[0](async () => {}))
  const refusedAt = Date.now()
  const first = workers[0](vi.fn().mockRejectedValueOnce(tooMany('0.3')).mockResolvedValue())
  await sleep(20)
  expect((await workers[1](async () => Date.now())) - refusedAt).toBeGreaterThanOrEqual(300)
  await first
})

test('a worker that died holding the endpoint does not block it', async () => {
  const { runDir, workers } = await startWorkers(2)
  let finish = () => {}
  const stuck = workers[0](() => new Promise((resolve) => (finish = resolve)))
  const lease = readdirSync(runDir).find((file) => file.endsWith('.lease'))
  utimesSync(join(runDir, lease), 0, 0)
  expect(await workers[1](async () => 'served')).toBe('served')
  finish()
  await stuck
})

test('a halted run sends nothing more', async () => {
  const { runDir, workers } = await startWorkers(1)
  haltRun(runDir, { cause: 'spending_cap', message: 'over the cap' })
  const attempt = vi.fn()
  await expect(workers[0](attempt)).rejects.toMatchObject({ name: 'RunHalted' })
  expect(attempt).not.toHaveBeenCalled()
})

test('a suite’s fake timers do not hold up a retry', async () => {
  const { workers } = await startWorkers(1)
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  expect(await workers[0](vi.fn().mockRejectedValueOnce(tooMany('0.05')).mockResolvedValue('served'))).toBe('served')
})
