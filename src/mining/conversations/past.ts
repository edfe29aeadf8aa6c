import { addressKey } from './cues.js'
import type { Post } from './links.js'

/** How many of the latest messages a new one is compared with. It keeps the work linear. */
const WINDOW = 30

/** The earlier posts of a chat that a new message may follow on from. Each map holds the latest for its key. */
export class Past {
  /** Newest first. */
  readonly latest: Post[] = []
  readonly byId = new Map<string, Post>()
  readonly bySender = new Map<string, Post>()
  readonly byAddressee = new Map<string, Post>()
  /** By the `addressKey` of the sender's full name and first name. */
  readonly byName = new Map<string, Post>()

  add(post: Post): void {
    const { id, sender, name } = post.message
    if (this.latest.unshift(post) > WINDOW) this.latest.pop()
    this.byId.set(id, post)
    this.bySender.set(sender, post)
    if (post.to !== undefined) this.byAddressee.set(post.to, post)
    for (const spelling of [name, ...name.split(' ', 1)]) this.byName.set(addressKey(spelling), post)
  }
}
