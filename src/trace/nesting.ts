import type { Span } from '../core/span.js'
import { currentScope, inScope, type Scope } from '../scope/scope.js'

/** Where a new span goes. */
export interface Parent {
  spans: Span[]
  /** The enclosing step's name. */
  name?: string
}

/** A framework that tracks its own runs, as LangChain does. */
export interface Framework {
  /** The run whose code is executing. */
  currentRun(): string | undefined
  parentFor(run: string): Parent | undefined
}

interface Placement extends Parent {
  framework: Framework | undefined
  /** The framework's run in which the step was opened. */
  run: string | undefined
}

interface TracedScope extends Scope {
  placement?: Placement
}

/**
 * The innermost open step, ours or the framework's; `undefined` outside a case. Ours is the inner one as long as
 * the framework is still in the run in which ours was opened.
 */
export function currentParent(inRun?: string): Parent | undefined {
  const placement = currentPlacement()
  if (!placement) return undefined
  const run = inRun ?? placement.framework?.currentRun()
  return (run !== undefined && run !== placement.run && placement.framework?.parentFor(run)) || placement
}

/** Runs `task` so that its spans join `parent`. */
export function under<Result>(
  { spans, name }: Parent,
  task: () => Result,
  framework: Framework | undefined = currentPlacement()?.framework,
): Result {
  const scope: TracedScope = { spans, placement: { spans, name, framework, run: framework?.currentRun() } }
  return inScope(scope, task)
}

function currentPlacement(): Placement | undefined {
  const { spans, placement }: TracedScope = currentScope()
  if (!spans) return undefined
  return placement?.spans === spans ? placement : { spans, framework: undefined, run: undefined }
}
