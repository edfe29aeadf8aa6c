import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** A loopback agent for one test. `answer` gets `{ body, headers, url }` and gives `{ status?, headers?, body, isCut? }`. */
export async function serve(answer) {
  const requests = []
  const server = createServer(async (request, response) => {
    const seen = { body: await json(request), headers: request.headers, url: request.url, socket: request.socket }
    requests.push(seen)
    const { status = 200, headers, body = '', isCut } = await answer(seen, requests.length)
    response.writeHead(status, { 'content-type': 'application/json', ...headers })
    if (isCut) response.write(body, () => response.destroy())
    else response.end(typeof body === 'string' || Buffer.isBuffer(body) ? body : JSON.stringify(body))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => {
    server.close().closeAllConnections()
  })
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}
