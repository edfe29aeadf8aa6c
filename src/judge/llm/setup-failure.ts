import { SetupError } from '../../core/errors.js'
import { readFailure, withHint } from '../../requests/failure.js'
import { redact } from '../../requests/secrets.js'

const WRONG_SETTING =
  /invalid[ _](model|api[ _]key)|(unknown|no such|not a valid) model|model.{0,80}(not found|not exist)|api key not valid/i
/** OpenRouter answers 403 to one flagged input, which says nothing about the next. */
const ABOUT_THE_INPUT = /moderation|flagged|content[ _](policy|filter)/i

/** The error as a `SetupError`, when a model's server says that the model, key or URL is wrong. */
export function asSetupError(error: unknown, model: { endpoint: string; setupHint: string }): SetupError | undefined {
  const failure = readFailure(error)
  const { status = 0, message } = failure
  const isSetup =
    [404, 405, 501].includes(status) ||
    (status === 403 && !ABOUT_THE_INPUT.test(message)) ||
    ([400, 422].includes(status) && WRONG_SETTING.test(message))
  if (!isSetup) return undefined
  return new SetupError(redact(`${model.endpoint} refused the request: ${withHint(failure, model.setupHint)}`))
}
