import type { Job } from '../measure/job.js'
import type { StubModel } from '../stub-model.js'

/** Points a job at the stub. `checkRequests` sees the requests of one run. */
export function withStub(job: Job, stub: StubModel, checkRequests: (seen: StubModel['seen']) => void): Job {
  return {
    ...job,
    env: { ...job.env, ...stub.env },
    prepare() {
      job.prepare?.()
      stub.forget()
    },
    check(output) {
      job.check(output)
      checkRequests(stub.seen)
    },
  }
}
