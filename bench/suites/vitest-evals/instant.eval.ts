import { expect } from 'vitest'
import { describeEval } from 'vitest-evals'
import { instantAgent, readCases } from '../shared/support.js'
import { harnessOf } from './harness.js'

describeEval('instant', { harness: harnessOf(instantAgent) }, (it) => {
  it.for(readCases())('$id', async ({ input, expected }, { run }) => {
    expect((await run(input)).output).toBe(expected)
  })
})
