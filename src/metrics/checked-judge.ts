import { JudgeError, messageOf, stopsTheRun } from '../core/errors.js'
import type { Claim, ClaimComparison, Grade, InferredQuestions, Judge, Reading } from '../core/judge.js'
import {
  checkedClaims,
  checkedComparison,
  checkedCosines,
  checkedCutoff,
  checkedGrade,
  checkedInference,
  checkedReading,
} from './decisions.js'

type Task<Method extends keyof Judge> = Judge[Method] extends (task: infer Given) => unknown ? Given : never

/**
 * The only way from a metric to a judge. Every decision is well formed; every failure is a `JudgeError`, except
 * those that stop the run. It remembers readings, so make one for each case.
 */
export class CheckedJudge {
  readonly #source: Judge | (() => Judge)
  readonly #readings = new Map<string, Promise<Reading>>()

  /** A function is called only when a decision is needed, so that a case that needs none needs no judge. */
  constructor(source: Judge | (() => Judge)) {
    this.#source = source
  }

  checkClaims(task: Task<'checkClaims'>): Promise<Claim[]> {
    return this.#ask(async (judge) => checkedClaims(await judge.checkClaims(task)))
  }

  compareClaims(task: Task<'compareClaims'>): Promise<ClaimComparison> {
    return this.#ask(async (judge) => checkedComparison(await judge.compareClaims(task)))
  }

  inferQuestions(task: Task<'inferQuestions'>): Promise<InferredQuestions> {
    return this.#ask(async (judge) => checkedInference(await judge.inferQuestions(task)))
  }

  readReply(task: Task<'readReply'>): Promise<Reading> {
    const key = JSON.stringify([task.answer, task.question, task.categories])
    const reading =
      this.#readings.get(key) ??
      this.#ask(async (judge) => checkedReading(await judge.readReply(task), task.categories))
    this.#readings.set(key, reading)
    return reading
  }

  findPoints(task: Task<'findPoints'>): Promise<Claim[]> {
    return this.#ask(async (judge) => checkedClaims(await judge.findPoints(task), task.points.length))
  }

  grade(task: Task<'grade'>): Promise<Grade> {
    return this.#ask(async (judge) => checkedGrade(await judge.grade(task)))
  }

  similarities(left: string[], right: string[]): Promise<number[][]> {
    return this.#ask(async (judge) => checkedCosines(await judge.similarities(left, right), left.length, right.length))
  }

  sameQuestionCutoff(): Promise<number> {
    return this.#ask(async (judge) => checkedCutoff(judge.sameQuestionCutoff))
  }

  async #ask<Decision>(decide: (judge: Judge) => Promise<Decision>): Promise<Decision> {
    const judge = typeof this.#source === 'function' ? this.#source() : this.#source
    try {
      return await decide(judge)
    } catch (error) {
      if (error instanceof JudgeError || stopsTheRun(error)) throw error
      throw new JudgeError(messageOf(error), { cause: error })
    }
  }
}

/** Like `Promise.all`, but no request outlives the case, and a judge error never hides one that stops the run. */
export async function together<First, Second>(
  first: Promise<First>,
  second: Promise<Second>,
): Promise<[First, Second]> {
  for (const result of await Promise.allSettled([first, second])) {
    if (result.status === 'rejected' && !(result.reason instanceof JudgeError)) throw result.reason
  }
  return [await first, await second]
}
