import { relative } from 'node:path'
import type { Block } from '../../report/blocks.js'
import { shellWord } from '../../report/escape.js'
import type { Publication } from './publish.js'

export function publishedBlocks({ lines, links }: Publication): Block[] {
  return [
    ...lines.map((text): Block => ({ kind: 'line', text })),
    ...links.map((link): Block => ({ kind: 'link', ...link })),
  ]
}

export function failureBlocks(cause: string, dir: string): Block[] {
  return [
    { kind: 'line', text: `The upload to Langfuse failed. ${cause}`, tone: 'warn' },
    { kind: 'line', text: 'The verdict and the local reports stand. This sends what is missing, and nothing twice:' },
    publishCommand(dir),
  ]
}

export function publishCommand(dir: string): Block {
  return { kind: 'command', text: `npx evalbound langfuse publish ${shellWord(relative('', dir) || '.')}` }
}
