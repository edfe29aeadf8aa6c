// Control characters drive a terminal; direction overrides reorder what a reader sees.
const UNSAFE = /[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu

/** One line that a terminal or a CI log shows as it is. */
export function terminalText(text: string): string {
  return text
    .replace(/[\r\n\t]+/g, ' ')
    .replace(UNSAFE, unicodeEscape)
    .replace(/^(\s*:)(?=:)|#(?=#\[)/g, '$&\u200B') // GitHub Actions and Azure Pipelines obey "::x" and "##[x]"
}

export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

/** Several lines that a terminal shows as they are. */
export function terminalLines(text: string): string {
  return text.split('\n').map(terminalText).join('\n')
}

/** One line that Markdown shows as it is, in a table cell too. */
export function markdownText(text: string): string {
  return terminalText(text)
    .replace(/[\\`*[\]|~$#]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|:(?=\/\/)|(?<=www)\./gu, '\\$&')
    .replace(/[&<>]/g, (character) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt' }[character]};`)
}

/** One argument for a POSIX shell. */
export function shellWord(word: string): string {
  return /^[\w./=@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`
}
