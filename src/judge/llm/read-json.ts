import { JudgeError } from '../../core/errors.js'

const STRING = /"(?:[^"\\]|\\.)*"/.source
const PYTHON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' }

/**
 * The one JSON object in a model's reply, with or without a fence, prose or leading thoughts around it. Two objects
 * are ambiguous, and an object copied from `shown`, the text under judgement, is not the model's own decision.
 */
export function readJsonObject(reply: string, shown: string): unknown {
  const text = /^\s*(```\w*\s*)?\{/.test(reply) ? reply : (reply.split(/<\/think(?:ing)?>/).at(-1) ?? '')
  const objects = outermostObjects(text).flatMap((source) => parseLeniently(source) ?? [])
  const [first] = objects
  if (!first) throw new JudgeError(text.trim() ? 'it holds no JSON object' : 'it is empty')
  if (new Set(objects.map(({ value }) => JSON.stringify(value))).size > 1) {
    throw new JudgeError('it holds more than one JSON object')
  }
  if (shown.includes('{') && withoutSpaces(shown).includes(withoutSpaces(first.source))) {
    throw new JudgeError('its JSON is copied from the text under judgement')
  }
  return first.value
}

function outermostObjects(text: string): string[] {
  const objects: string[] = []
  let start = 0
  let depth = 0
  let inString = false
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (inString) {
      if (character === '\\') at++
      else inString = character !== '"'
    } else if (character === '{') {
      if (depth++ === 0) start = at
    } else if (depth > 0) {
      inString = character === '"'
      if (character === '}' && --depth === 0) objects.push(text.slice(start, at + 1))
    }
  }
  if (depth > 0) throw new JudgeError('its JSON is never closed')
  return objects
}

/** Allows Python's constants, trailing commas, and line breaks inside strings. */
function parseLeniently(source: string): { source: string; value: unknown } | undefined {
  const json = source.replace(new RegExp(`${STRING}|\\b(?:True|False|None)\\b|,(?=\\s*[}\\]])`, 'gs'), (token) =>
    token.startsWith('"')
      ? token.replace(/[\n\r\t]/g, (space) => JSON.stringify(space).slice(1, -1))
      : (PYTHON_WORDS[token] ?? ''),
  )
  try {
    return { source, value: JSON.parse(json) }
  } catch {
    return undefined
  }
}

function withoutSpaces(text: string): string {
  return text.replace(/\s+/g, '')
}
