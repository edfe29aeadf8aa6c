import { plural, someOf } from '../../core/text.js'
import type { Difference, SyncOptions } from './compare.js'

export interface SyncOutcome {
  lines: string[]
  /** Nothing is in conflict, and nothing failed. */
  isClean: boolean
}

interface SyncResult {
  dataset: string
  differences: Difference[]
  copied: Difference[]
  faults?: string[]
}

const NAMED = 20

const WORDS = {
  push: { from: 'local', to: 'remote', source: 'fixture', other: 'Langfuse', removal: 'archive', reverse: 'pull' },
  pull: { from: 'remote', to: 'local', source: 'langfuse', other: 'the fixture', removal: 'retire', reverse: 'push' },
} as const

type Direction = keyof typeof WORDS

/** The differences that a sync in this direction copies. */
export function toCopy(differences: Difference[], direction: Direction, { force }: SyncOptions): Difference[] {
  return differences.filter(({ changedIn }) => changedIn === WORDS[direction].source || (force && changedIn === 'both'))
}

export function describeSync(
  direction: Direction,
  options: SyncOptions,
  { dataset, differences, copied, faults = [] }: SyncResult,
): SyncOutcome {
  const { from, to, source, other, removal, reverse } = WORDS[direction]
  const did = (verb: string): string =>
    options.dryRun ? `Would ${verb}` : `${verb[0]?.toUpperCase()}${verb.slice(1).replace(/e?$/, 'ed')}`
  const conflicts = options.force ? [] : differences.filter(({ changedIn }) => changedIn === 'both')
  const theirs = differences.filter(({ changedIn }) => changedIn !== 'both' && changedIn !== source)
  const overwritten = copied.filter(({ changedIn }) => changedIn === 'both')
  const lines = [
    ...listed(
      did('add'),
      copied.filter((difference) => !difference[to]),
    ),
    ...listed(
      did('update'),
      copied.filter((difference) => difference[to] && difference[from]),
    ),
    ...listed(
      did(removal),
      copied.filter((difference) => !difference[from]),
    ),
    ...listed(`${did('discard')} the edits in ${other} to`, overwritten, Number.POSITIVE_INFINITY),
    ...listed(`Left alone what changed only in ${other} (${reverse} to copy it),`, theirs),
    ...conflicts.map((conflict) => `Conflict: ${conflict.id} ${describeConflict(conflict)}.`),
    ...(conflicts.length > 0 ? [`Conflicts are left as they are. --force overwrites ${other}.`] : []),
    ...faults,
  ]
  lines.unshift(`${options.file} and the dataset "${dataset}"${lines.length === 0 ? ' are in step.' : ':'}`)
  if (options.dryRun) lines.push('Dry run: nothing was changed.')
  return { lines, isClean: conflicts.length === 0 && faults.length === 0 }
}

function listed(lead: string, differences: Difference[], most = NAMED): string[] {
  if (differences.length === 0) return []
  const ids = differences.map(({ id }) => id)
  return [`${lead} ${plural(differences.length, 'case')}: ${someOf(ids, most)}.`]
}

function describeConflict({ local, remote, wasSynced }: Difference): string {
  if (!local) return 'changed in Langfuse, but is gone from the fixture or a draft there'
  if (!remote) return 'is new or changed in the fixture, but archived or deleted in Langfuse'
  return wasSynced ? 'changed on both sides' : 'differs, and no earlier sync tells whose edit that is'
}
