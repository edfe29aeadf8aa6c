// Measures the chosen parts and prints Markdown. Progress goes to stderr.
import { availableParallelism, cpus, loadavg, release, totalmem } from 'node:os'
import { messageOf } from '../src/core/errors.js'
import { readHandover } from './handover.js'
import { hasOnlyLoopback } from './isolation.js'
import { options } from './options.js'
import { chosenContenders, chosenParts } from './parts/index.js'
import { table } from './table.js'
import { type Target, targetTable } from './target.js'

const { skipped, installSeconds } = readHandover()
const contenders = chosenContenders()
if (!hasOnlyLoopback() && contenders.some(({ name, isPeer }) => isPeer && !skipped[name])) {
  throw new Error('Peers run only in a network namespace that has nothing but loopback.')
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB`
console.log(`# Benchmark${options.quick ? ' (quick: small inputs, one run each)' : ''}

${machine}, Linux ${release()}, Node ${process.version}. Load average at the start: ${loadavg()[0]?.toFixed(1)}.
Times are medians of interleaved runs. CPU time and peak memory (resident) are summed over the process tree.
`)
const versions = contenders.map(({ name, version }) => [name, skipped[name] ? `skipped: ${skipped[name]}` : version()])
console.log(table(['Contender', 'Version'], versions))

const targets: Target[] = []
const durations: string[] = []
for (const part of chosenParts()) {
  const startedAt = performance.now()
  console.log(`\n## ${part.title}\n`)
  try {
    const result = await part.run()
    console.log(result.markdown)
    targets.push(...(result.targets ?? []))
  } catch (error) {
    console.log(`Failed: ${messageOf(error)}`)
    targets.push({ goal: part.title })
    process.exitCode = 1
  }
  durations.push(`${part.name} ${Math.round((performance.now() - startedAt) / 1000)} s`)
}

if (targets.length > 0) console.log(`\n## Targets\n\n${targetTable(targets)}`)
const minutes = (performance.now() / 60_000).toFixed(1)
console.log(
  `\nMeasured in ${minutes} min (${durations.join(', ')}), after ${Math.round(installSeconds)} s of installs.`,
)
