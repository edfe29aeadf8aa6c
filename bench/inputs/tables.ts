type Row = Record<string, unknown>

export const grid = (rows: Row[]): string[][] => [
  Object.keys(rows[0] ?? {}),
  ...rows.map((row) => Object.values(row).map(String)),
]

export function delimited(rows: Row[], separator = ','): string {
  const quoted = (cell: string): string => `"${cell.replaceAll('"', '""')}"`
  return grid(rows)
    .map((cells) => `${cells.map(quoted).join(separator)}\n`)
    .join('')
}
