export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string =>
    `| ${header.map((_, column) => (cells[column] ?? '').replaceAll('|', '\\|')).join(' | ')} |`
  return [header, header.map(() => '---'), ...rows].map(line).join('\n')
}

export const whole = (value: number): string => Math.round(value).toLocaleString('en')
export const seconds = (value: number): string => value.toFixed(2)
export const times = (value: number): string => `${value.toFixed(value < 10 ? 2 : 1)}×`
export const megabytes = (value: number): string => `${whole(value)} MB`
