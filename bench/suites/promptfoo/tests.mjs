import { readFileSync } from 'node:fs'

const cases = readFileSync('cases.jsonl', 'utf8').trimEnd().split('\n').map(JSON.parse)

export const plain = () => cases.map(({ input, expected }) => ({ vars: { input, expected } }))

// A list in `vars` would make one test of each item.
export const rag = () =>
  cases.map(({ input, expected: { contexts, answer, reference } }) => ({
    vars: { query: input, context: contexts.join('\n\n'), reference },
    providerOutput: answer,
  }))
