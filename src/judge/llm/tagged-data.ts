import { redact } from '../../requests/secrets.js'

/** Texts to show a model, by tag name. A list repeats its tag; `undefined` leaves it out. */
export type TaggedData = Record<string, string | readonly string[] | undefined>

/** Turn markers of chat templates, which local servers obey even in the middle of a message. */
const TEMPLATE_TOKENS = /[|｜]|\/?(?:s|think|system|start_of_turn|end_of_turn)>|<\/?SYS/.source
const OWN_TAGS = ['answer', 'context', 'reference', 'question', 'rubric', 'point']

/** Wraps each text in its tag, so that no text can close its tag, forge another or end the turn. */
export function renderData(data: TaggedData): string {
  const tags = [...OWN_TAGS, ...Object.keys(data)].join('|')
  const markup = new RegExp(`<(?=${TEMPLATE_TOKENS}|[\\s\\p{Cf}/]{0,8}(?:${tags})\\b)|\\[(?=/?INST\\])`, 'giu')
  return Object.entries(data)
    .flatMap(([tag, texts = []]) =>
      [texts].flat().map((text) => `<${tag}>\n${readable(text).replace(markup, '‹')}\n</${tag}>`),
    )
    .join('\n')
}

/** A text as a model gets it: no credentials, and letters where a Python agent's JSON left `\u0421`. */
export function readable(text: string): string {
  const decode = (_: string, hex: string): string => String.fromCharCode(Number.parseInt(hex, 16))
  return redact(text.replace(/\\{1,4}u(?!00[0-7])([\da-f]{4})/gi, decode).replace(/\p{Surrogate}/gu, '\uFFFD'))
}
