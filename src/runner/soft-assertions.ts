import { expect } from 'vitest'
import { currentScope } from '../scope/scope.js'

let isHardened = false

/** Among concurrent tests, `expect.soft` files its failure under the wrong one or loses it. In a case, it throws. */
export function hardenSoftAssertions(): void {
  if (isHardened) return
  isHardened = true
  const { soft } = expect
  expect.soft = (actual, message) => (currentScope().grading ? expect : soft)(actual, message)
}
