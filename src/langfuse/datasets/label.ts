/** What reports call a Langfuse dataset. A saved run keeps no more of it than this and its id. */
export function datasetLabel(name: string, version: string | undefined): string {
  return `langfuse:${name}${version === undefined ? '' : `@${version}`}`
}

export function parseDatasetLabel(label: string): { name: string; version?: string } | undefined {
  const [, name, version] = /^langfuse:(.+?)(?:@(\d{4}-\d\d-\d\dT[\d:.]+Z))?$/s.exec(label) ?? []
  return name === undefined ? undefined : { name, version }
}
