import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { createProject, REPO } from '../support/project.js'

const SAMPLE = ['agent', 'setup', 'evals', 'fixtures', 'vitest.config.ts']
const PACKAGES = [
  '@langchain/core',
  '@langchain/openai',
  '@orama/stemmers',
  '@orama/stopwords',
  'dotenv',
  'minisearch',
  'zod',
]

/** A scratch copy of the sample, with its real config, eval files and thresholds. */
export function copySample() {
  const project = createProject()
  for (const path of SAMPLE) cpSync(join(REPO, path), project.path(path), { recursive: true })
  for (const name of PACKAGES) project.link(name)

  return {
    ...project,
    evaluate: (filters = [], env = {}) => project.vitest(['--project', 'evals', ...filters], env),
    /** Writes `to` as a copy of `from` with some texts replaced. */
    derive(from, to, replacements) {
      let source = project.read(from)
      for (const [text, replacement] of Object.entries(replacements)) {
        if (!source.includes(text)) throw new Error(`${from} no longer holds ${text}`)
        source = source.replace(text, replacement)
      }
      project.write(to, source)
    },
  }
}
