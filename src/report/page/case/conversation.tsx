import type { VNode } from 'preact'
import { asText, plural } from '../../../core/text.js'
import type { PageRecord } from '../../html/page-data.js'
import { useSome } from '../ui/layout.js'
import { Value } from '../ui/text.js'
import { Field, Labelled } from './field.js'

const ITEMS_SHOWN = 20

/** What the agent was given and what it gave back, beside what was expected. */
export function Conversation({ call: { history = [], input, reply, expected } }: { call: PageRecord }): VNode {
  const { text, toolCalls = [], contexts, clarifications, verdict } = reply ?? {}
  return (
    <div class="conversation">
      {history.length > 0 && (
        <Labelled label="History">
          <Messages messages={history} />
        </Labelled>
      )}
      <Field label="Input" value={input} />
      <div class="pair">
        {reply && (
          <div>
            <Field label="Reply" value={text} />
            <Field label="Declared questions" value={clarifications} />
            <Field label="Declared verdict" value={verdict} />
            {toolCalls.length > 0 && (
              <Labelled label="Tool calls">
                {toolCalls.map(({ name, args }, position) => (
                  <div key={position} class="code">
                    <Value value={`${name}(${asText(args)})`} />
                  </div>
                ))}
              </Labelled>
            )}
          </div>
        )}
        {expected !== undefined && <Expected expected={expected} />}
      </div>
      {contexts && <Contexts contexts={contexts} />}
    </div>
  )
}

function Expected({ expected }: { expected: unknown }): VNode {
  const isObject = typeof expected === 'object' && expected !== null && !Array.isArray(expected)
  const [fields, more] = useSome(isObject ? Object.entries(expected) : [['', expected] as const], ITEMS_SHOWN)
  return (
    <div>
      {fields.map(([name, value]) => {
        const isTexts = Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'string')
        const label = name === 'reference' ? 'Reference' : `Expected ${name}`
        return <Field key={name} label={label} value={isTexts ? value.map((item) => `• ${item}`).join('\n') : value} />
      })}
      {more}
    </div>
  )
}

function Contexts({ contexts }: { contexts: string[] }): VNode {
  const [shown, more] = useSome(contexts, ITEMS_SHOWN)
  if (contexts.length === 0) return <p class="dim">The agent retrieved nothing.</p>
  return (
    <details class="contexts">
      <summary>{plural(contexts.length, 'context')}</summary>
      <ol>
        {shown.map((context, position) => (
          <li key={position}>
            <Value value={context} />
          </li>
        ))}
      </ol>
      {more}
    </details>
  )
}

interface Message {
  role: string
  content?: unknown
}

export function isMessages(value: unknown): value is Message[] {
  return Array.isArray(value) && value.length > 0 && value.every((item) => typeof item?.role === 'string')
}

export function Messages({ messages }: { messages: Message[] }): VNode {
  const [shown, more] = useSome(messages, ITEMS_SHOWN)
  return (
    <>
      <dl class="messages">
        {shown.map(({ role, content, ...rest }, position) => {
          const hasMore = Object.keys(rest).length > 0
          return (
            <div key={position}>
              <dt>{role}</dt>
              <dd>
                {(content || !hasMore) && <Value value={content} />}
                {hasMore && <Value value={rest} />}
              </dd>
            </div>
          )
        })}
      </dl>
      {more}
    </>
  )
}
