import { stripVTControlCharacters } from 'node:util'

/** The user's data or call is wrong. The message names the place and the cause, and is shown without a stack. */
export class InputError extends Error {
  override name = 'InputError'
}

/** A setting (key, model, endpoint) is missing or refused. No later case can succeed, so it halts the run. */
export class SetupError extends Error {
  override name = 'SetupError'
}

/** The judge gave no usable decision. Never blamed on the agent. */
export class JudgeError extends Error {
  override name = 'JudgeError'
  /** What the judge replied, when it replied at all. */
  readonly rawReply: string | undefined

  constructor(message: string, options: ErrorOptions & { rawReply?: string } = {}) {
    super(message, options)
    this.rawReply = options.rawReply
  }
}

/** Thrown in place of a model call once the run has been halted. */
export class RunHalted extends Error {
  override name = 'RunHalted'
}

export function stopsTheRun(error: unknown): error is SetupError | RunHalted {
  return error instanceof SetupError || error instanceof RunHalted
}

/** Without the colours that Vitest's assertions and many libraries put into their messages. */
export function messageOf(error: unknown): string {
  return stripVTControlCharacters(String(error instanceof Error ? error.message : error))
}
