/** Invisible characters count as blank, so that a reply of zero-width spaces is an empty one. */
export function isBlank(text: string): boolean {
  return !/[^\s\p{Cf}]/u.test(text)
}

export function isText(value: unknown): value is string {
  return typeof value === 'string' && !isBlank(value)
}
