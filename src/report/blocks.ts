export type Tone = 'good' | 'warn' | 'bad' | 'dim'

/** Plain text, never markup: each output escapes it in its own way. */
export type Cell = string | { text: string; tone?: Tone; monospace?: boolean }

/** A report is a list of blocks, so that the terminal and Markdown say the same thing. */
export type Block =
  | { kind: 'heading'; text: string; tone?: Tone }
  | { kind: 'line'; text: string; tone?: Tone }
  | { kind: 'command'; text: string }
  | { kind: 'link'; label: string; url: string }
  | { kind: 'table'; header: string[]; rows: Cell[][]; alignRight?: number[] }

export function textOf(cell: Cell): string {
  return typeof cell === 'string' ? cell : cell.text
}
