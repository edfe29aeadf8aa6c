import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { createProject, REPO } from '../support/project.js'

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'agent/README.md',
  ...readdirSync(join(REPO, 'docs')).map((name) => `docs/${name}`),
]
  .filter((page) => page.endsWith('.md'))
  .map((page) => ({ page, text: readFileSync(join(REPO, page), 'utf8') }))

test('every TypeScript example type-checks against the built package', () => {
  const examples = PAGES.flatMap(({ page, text }) =>
    [...text.matchAll(/^```ts\n(.*?)^```/gms)].map(([, code], index) => [
      `evals/${page.replaceAll('/', '-')}-${index + 1}.ts`,
      code,
    ]),
  )
  const project = createProject({
    ...Object.fromEntries(examples),
    'setup/index.ts': `import type { Agent, Judge } from 'evalbound'\nexport declare const agent: Agent\nexport declare const judge: Judge`,
    'tsconfig.json': JSON.stringify({
      compilerOptions: {
        strict: true,
        module: 'NodeNext',
        target: 'ES2023',
        types: ['node'],
        skipLibCheck: true,
        noEmit: true,
      },
      include: ['evals'],
    }),
  })
  for (const name of ['@types/node', '@langchain/core', '@langchain/openai', 'langchain', 'zod']) project.link(name)
  const { stdout, status } = spawnSync(
    process.execPath,
    [join(REPO, 'node_modules/typescript/bin/tsc'), '-p', project.root],
    { encoding: 'utf8' },
  )
  expect(examples.length).toBeGreaterThan(5)
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 })
})

test('every link leads to a file and a heading', () => {
  const anchorsOf = (file) =>
    [...readFileSync(file, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\p{L}\p{N} _-]/gu, '')
        .replaceAll(' ', '-'),
    )
  const broken = PAGES.flatMap(({ page, text }) =>
    [...text.replace(/```.*?```|`[^`\n]*`/gs, '').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, path, anchor]) => {
        const file = path ? join(REPO, dirname(page), path) : join(REPO, page)
        return existsSync(file) && (!anchor || anchorsOf(file).includes(anchor)) ? [] : `${page}: ${link}`
      },
    ),
  )
  expect(broken).toEqual([])
})

test('every command that the docs name exists, and every help page has an example', async () => {
  const project = createProject()
  const commandsIn = (help) =>
    [...(help.split('Commands:')[1] ?? '').matchAll(/^ {2}(?!help)([a-z]+)/gm)].map(([, name]) => name)
  const commands = commandsIn((await project.cli(['--help'])).output)
  const named = PAGES.flatMap(({ text }) => [...text.matchAll(/(?:npx |`)evalbound ([a-z]+)/g)].map(([, name]) => name))
  expect(new Set(named)).toEqual(new Set(commands))
  for (const command of commands)
    expect((await project.cli([command, '--help'])).output).toMatch(/Examples?:\n.*evalbound /s)
})
