import { createHash } from 'node:crypto'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'
import { SUMMARY_SLOT } from '../src/report/html/page-data.js'

/** Bundles src/report/page into one HTML file, to which a run adds only its data. */
export async function buildPage(file: string): Promise<void> {
  const { outputFiles, metafile } = await build({
    entryPoints: ['src/report/page/main.tsx', 'src/report/page/styles/index.css'],
    outdir: 'dist',
    write: false,
    bundle: true,
    minify: true,
    metafile: true,
    target: ['chrome123', 'firefox121', 'safari17.5'],
  })
  const [script = '', style = ''] = ['.js', '.css'].map(
    (end) => outputFiles.find(({ path }) => path.endsWith(end))?.text,
  )
  if (/<!--|<script/i.test(script)) throw new Error('The script holds text that would keep its element from ending.')

  const hashOf = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join('; ')

  const packages = new Set(Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/[^/]+/.exec(path) ?? []))
  const notices = [...packages].map((dir) => {
    const licence = readdirSync(dir).find((name) => /^licen[cs]e/i.test(name)) ?? 'LICENSE'
    return `This page includes ${dir.split('/').at(-1)}.\n\n${readFileSync(join(dir, licence), 'utf8')}`
  })

  writeFileSync(
    file,
    `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer">
<title>evalbound report</title>
<link rel="icon" href="data:,">
<!--
${notices.join('\n')}-->
<style>${style}</style>
<div id="app"><p class="empty">This report needs its script, and this viewer has not run it. Download the file and
open it in a browser, or read summary.md beside it.</p></div>
${SUMMARY_SLOT}
<script>${script}</script>
`,
  )
}
