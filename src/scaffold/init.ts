import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { InputError, messageOf } from '../core/errors.js'
import { writeFileAtomic } from '../core/files.js'
import { packagePath } from '../core/package-path.js'
import { readText } from '../datasets/text.js'
import { keepRunsOutOfGit } from '../runs/git-ignore.js'
import { DEFAULT_REPORTS_DIR, EVALS_CONFIG } from '../runs/layout.js'

const SETUP = 'setup/index.ts'
const SCRIPTS = {
  eval: `vitest run --config ${EVALS_CONFIG}`,
  'eval:watch': `vitest watch --config ${EVALS_CONFIG}`,
}

export interface Scaffold {
  created: string[]
  /** Files and scripts that were there already, and were left as they were. */
  kept: string[]
  /** The command that runs the new suite. */
  command: string
  /** `.gitignore` does not keep `.env`, and so the keys, out of git. */
  exposesEnv?: boolean
}

/** Adds a working suite to the project in `root`. Overwrites nothing. */
export function scaffold(root: string): Scaffold {
  const manifestFile = join(root, 'package.json')
  const manifestText = existsSync(manifestFile) ? readText(manifestFile) : '{\n  "private": true\n}\n'
  const manifest = parseManifest(manifestText)
  const setupFile = hasOwnSetup(root) ? 'setup/evals.ts' : SETUP
  const templates: Record<string, string> = {
    [EVALS_CONFIG]: EVALS_CONFIG,
    'evals/support.eval.ts': 'evals/support.eval.ts',
    'fixtures/support.jsonl': 'fixtures/support.jsonl',
    'agent/example-agent.ts': 'agent/example-agent.ts',
    'agent/example-faq.md': 'agent/example-faq.md',
    [setupFile]: SETUP,
    '.env.example': 'env.example',
  }

  const result: Scaffold = { created: [], kept: [], command: 'npm run eval' }
  const create = (file: string, content: string): void => {
    const path = join(root, file)
    if (existsSync(path)) return void result.kept.push(file)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content, { flag: 'wx' })
    result.created.push(file)
  }
  for (const [file, template] of Object.entries(templates)) {
    const content = readFileSync(packagePath(`templates/${template}`), 'utf8')
    create(file, content.replace('setup/index.js', setupFile.replace(/\.ts$/, '.js')))
  }
  create('.gitignore', 'node_modules\n.env\n')
  result.exposesEnv = !/^\/?\*?\.env\*?\s*$/m.test(readFileSync(join(root, '.gitignore'), 'utf8'))
  keepRunsOutOfGit(join(root, DEFAULT_REPORTS_DIR))

  const scripts = { ...manifest.scripts }
  for (const [name, command] of Object.entries(SCRIPTS)) {
    ;(name in scripts ? result.kept : result.created).push(`script "${name}"`)
    scripts[name] ??= command
  }
  if (scripts.eval !== SCRIPTS.eval) result.command = `npx ${SCRIPTS.eval}`
  if (Object.keys(scripts).length > Object.keys(manifest.scripts ?? {}).length) {
    writeFileAtomic(manifestFile, formatLike(manifestText, { ...manifest, scripts }))
  }
  return result
}

function parseManifest(text: string): { scripts?: Record<string, string> } {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new InputError(`package.json is not valid JSON: ${messageOf(error)}`)
  }
}

/** A `setup/index` that the project wrote for something else cannot serve the new eval file. */
function hasOwnSetup(root: string): boolean {
  return [SETUP, 'setup/index.js']
    .map((file) => join(root, file))
    .some((path) => existsSync(path) && !readFileSync(path, 'utf8').includes('evalbound'))
}

function formatLike(original: string, manifest: object): string {
  const indent = /^[ \t]+/m.exec(original)?.[0] ?? 2
  return `${JSON.stringify(manifest, null, indent)}\n`.replaceAll('\n', original.includes('\r\n') ? '\r\n' : '\n')
}
