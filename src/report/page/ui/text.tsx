import type { VNode } from 'preact'
import { useRef, useState } from 'preact/hooks'
import { asText, clip, plural } from '../../../core/text.js'
import { terminalText } from '../../escape.js'

const FOLDED_LENGTH = 1200
const FOLDED_LINES = 14
const CODE_SPAN = /`([^`\n]+)`/

/** One of our own sentences, in which backticks mark code. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split(CODE_SPAN).map((part, at) => (at % 2 === 0 ? part : <code key={at}>{part}</code>))}</>
}

/** A user's value as it is: a string as text, the rest as JSON. Long ones are folded. */
export function Value({ value }: { value: unknown }): VNode {
  const [isOpen, setOpen] = useState(false)
  const isText = typeof value === 'string'
  const text = isText ? value : asJson(value)
  if (text === '') return <div class="value dim">(empty)</div>
  const folded = clip(text, Math.min(FOLDED_LENGTH, text.split('\n', FOLDED_LINES).join('\n').length + 1))
  return (
    <div class={isText ? 'value' : 'value code'} dir="auto">
      {isOpen ? text : folded}
      {folded !== text && (
        <button type="button" class="more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show less' : `Show all ${plural(text.length, 'character')}`}
        </button>
      )}
    </div>
  )
}

function asJson(value: unknown): string {
  const line = asText(value)
  return line.length <= 80 ? line : JSON.stringify(value, null, 2)
}

export function Command({ text }: { text: string }): VNode {
  const code = useRef<HTMLElement>(null)
  const [copied, setCopied] = useState<string>()
  const command = terminalText(text)
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(command)
      setCopied(command)
    } catch {
      // A page served over plain HTTP has no clipboard.
      if (code.current) getSelection()?.selectAllChildren(code.current)
    }
  }
  return (
    <div class="command">
      <code ref={code}>{command}</code>
      <button type="button" onClick={copy} aria-live="polite">
        {copied === command ? 'Copied' : 'Copy'}
      </button>
    </div>
  )
}
