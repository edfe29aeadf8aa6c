import { afterEach, expect, test, vi } from 'vitest'
import { Progress } from '../../src/plugin/progress.js'

afterEach(() => vi.useRealTimers())

const caseOf = (area, id, status) => ({
  type: 'test',
  mode: 'run',
  meta: { evalCase: { area, results: status && [{ id, status, scores: {} }] } },
})

test('progress counts the areas that still have cases to run, as their results come in', () => {
  vi.useFakeTimers()
  const lines = []
  const tasks = [
    caseOf('done', 'a', 'graded'),
    caseOf('rag', 'a', 'agent_error'),
    caseOf('rag', 'b'),
    caseOf('rag', 'c'),
  ]
  const otherShard = { ...caseOf('rag', 'd'), mode: 'skip' }
  const meta = { evalFile: { areas: [{ name: 'done' }, { name: 'rag' }] } }
  const progress = new Progress((line) => lines.push(line))
  progress.follow({ type: 'suite', meta, tasks: [...tasks, otherShard] })

  vi.advanceTimersByTime(5000)
  Object.assign(tasks[2], caseOf('rag', 'b', 'graded'))
  vi.advanceTimersByTime(7500)
  progress.stop()
  vi.advanceTimersByTime(60_000)
  expect(lines).toEqual(['evalbound, 5 s: rag 1/3 (1 with errors)', 'evalbound, 13 s: rag 2/3 (1 with errors)'])
})
