import type { Environment } from '../core/environment.js'
import { SetupError } from '../core/errors.js'
import type { RunSettings } from '../core/settings.js'

const OFF = ['', '0', 'false', 'no', 'off']
const ON = ['1', 'true', 'yes', 'on']

export type RunModes = Pick<RunSettings, 'reuse' | 'maxCost' | 'runEveryCase'> & { seed?: number }

/** Vitest refuses unknown flags, so run modes are environment variables. */
export function readRunModes(env: Environment): RunModes {
  const [replay, resume] = [readSwitch(env, 'EVAL_REPLAY'), readSwitch(env, 'EVAL_RESUME')]
  if (replay && resume) throw new SetupError('Set EVAL_REPLAY or EVAL_RESUME, not both.')
  return {
    reuse: replay ? 'replay' : resume ? 'resume' : undefined,
    runEveryCase: readSwitch(env, 'EVAL_STOP_EARLY') === false,
    maxCost: readNumber(env, 'EVAL_MAX_COST', /^(\d+\.?\d*|\.\d+)$/, 'US dollars, such as 2.50'),
    seed: readNumber(env, 'EVAL_SEED', /^\d{1,15}$/, 'a whole number'),
  }
}

export function isCi(): boolean {
  return !OFF.includes(setting(process.env, 'CI'))
}

/** Undefined when the variable is not set. */
export function readSwitch(env: Environment, name: string): boolean | undefined {
  const value = setting(env, name)
  if (value === '') return undefined
  if (!ON.includes(value) && !OFF.includes(value)) throw new SetupError(`${name} must be 1 or 0, not "${value}".`)
  return ON.includes(value)
}

function readNumber(env: Environment, name: string, form: RegExp, description: string): number | undefined {
  const value = setting(env, name)
  if (value === '') return undefined
  if (!form.test(value)) throw new SetupError(`${name} must be ${description}, not "${value}".`)
  return Number(value)
}

function setting(env: Environment, name: string): string {
  return env[name]?.trim().toLowerCase() ?? ''
}
