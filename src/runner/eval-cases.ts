import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { inject, TestRunner, vi } from 'vitest'
import type { Untyped } from '../core/case.js'
import { InputError, SetupError } from '../core/errors.js'
import { prepareArea } from './area.js'
import { metaOf } from './channel.js'
import { type CaseBody, checkEvalOptions, type EvalOptions } from './options.js'
import { casesAtOnce } from './pace.js'
import { registerTests } from './register-tests.js'
import { hardenSoftAssertions } from './soft-assertions.js'

/** Vitest has one cap for a file, so it must suit the widest of the file's areas. */
const raisedCaps = new WeakMap<object, number>()

/**
 * Makes one test of each case in a dataset: it calls the agent, and `body` scores the reply.
 * The enclosing `describe` names the area, and the gate judges it once all cases are in.
 */
export function evalCases<Input = Untyped, Expected = Untyped>(
  options: EvalOptions<Input, Expected>,
  body: CaseBody<Input, Expected>,
): void {
  const run = inject('evalbound')
  if (!run) {
    throw new SetupError(
      "evalCases needs the evalbound plugin, or no gate would run. Add `plugins: [evalbound()]`, from 'evalbound/config', " +
        'to the Vitest config; under test.projects, to the project that holds this file.',
    )
  }
  const suite = TestRunner.getCurrentSuite()
  const { name, file } = suite
  if (!name) throw new InputError('Call evalCases inside a describe block, whose name becomes the name of the area.')
  checkEvalOptions(name, options, body)

  const meta = metaOf(file)
  meta.evalFile ??= { areas: [], journals: [], watched: [], shard: run.shard }
  const { areas, journals, watched } = meta.evalFile
  if (areas.some((plan) => plan.name === name)) {
    throw new InputError(`The area "${name}" has two evalCases calls. Give each a describe with its own name.`)
  }
  // Before the dataset is read, so that mending a broken one re-runs the file.
  for (const source of [options.from, ...(options.watch ?? [])]) {
    if (typeof source === 'string') watched.push(resolve(run.projectRoot, source))
  }
  const absent = options.watch?.find((path) => !existsSync(resolve(run.projectRoot, path)))
  if (absent !== undefined) throw new InputError(`evalCases in "${name}": the "watch" path ${absent} does not exist.`)
  const area = prepareArea({ name, file: file.filepath, project: file.projectName ?? '' }, options, body, run)
  areas.push(area.plan)
  journals.push(area.journal)
  hardenSoftAssertions()
  const maxConcurrency = Math.max(casesAtOnce(options), raisedCaps.get(file) ?? 0)
  if (maxConcurrency > run.maxConcurrency) vi.setConfig({ maxConcurrency })
  raisedCaps.set(file, maxConcurrency)
  registerTests(area, suite)
}
