import { readFileSync } from 'node:fs'

export const RUBRIC = 'The reply is written in capital letters.'

export function readCases(): { id: string; input: string; expected: string }[] {
  return readFileSync('cases.jsonl', 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line))
}

export const instantAgent = async (input: string): Promise<string> => input.toUpperCase()
export const modelAgent = (input: string): Promise<string> => chat('agent', input)
export const askJudge = (prompt: string): Promise<string> => chat('gpt-4o-mini', prompt)

/** A bare request, so that no contender pays for loading an SDK that it does not need. */
async function chat(model: string, content: string): Promise<string> {
  const response = await fetch(`${process.env.OPENAI_BASE_URL}/chat/completions`, {
    method: 'POST',
    body: JSON.stringify({ model, messages: [{ role: 'user', content }] }),
  })
  const { choices } = (await response.json()) as { choices: [{ message: { content: string } }] }
  return choices[0].message.content
}
