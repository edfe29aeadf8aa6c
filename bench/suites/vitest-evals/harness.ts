import { createHarness } from 'vitest-evals'

export const harnessOf = (agent: (input: string) => Promise<string>) =>
  createHarness<string, string>({
    name: 'agent',
    async run({ input }) {
      const output = await agent(input)
      const events = [
        { type: 'message', role: 'user', content: input },
        { type: 'message', role: 'assistant', content: output },
      ]
      return { output, events }
    },
  })
