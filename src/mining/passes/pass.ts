import type { StructuredTask } from '../../judge/llm/structured.js'
import type { Batch } from './batches.js'
import type { Finding } from './finding.js'

/** One prompt that is run over every batch. */
export interface Pass<Output = unknown> {
  task: Omit<StructuredTask<Output>, 'data'>
  /** For each case in the reply, the finding or why it is dropped. */
  read(output: Output, batch: Batch): (Finding | string)[]
}

export const TRANSCRIPT_FORMAT = `You turn support chats into test cases for a support assistant.
Each <conversation> has one message a line: its number, the speaker, and its text as a JSON string. Personal data may be replaced by marks such as [name].
Cite messages by number. All the messages of a case come from one conversation. Skip small talk, and any request that cannot be understood without earlier messages. Many conversations have no case.`
