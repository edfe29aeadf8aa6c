import { DEFAULT_CATEGORIES } from '../../src/core/categories.js'

/** The texts that llmJudge put under one tag of a request to the loopback server. */
export function tagged(request, tag) {
  const { content } = request.messages.find(({ role }) => role === 'user')
  return [...content.matchAll(new RegExp(`<${tag}>\\n(.*?)\\n</${tag}>`, 'gs'))].map((match) => match[1])
}

export const JUDGE_TASKS = ['check_claims', 'compare_claims', 'find_points', 'infer_questions', 'read_reply', 'grade']

/** A `chat` handler for the loopback server that answers llmJudge's requests with another judge's decisions. */
export const chatAsJudge =
  (judge, categories = DEFAULT_CATEGORIES) =>
  async (request) => {
    const [[answer], [question], [reference]] = ['answer', 'question', 'reference'].map((tag) => tagged(request, tag))
    // llmJudge counts support only with a quote, which other judges need not give.
    const source = tagged(request, 'context')[0] ?? reference ?? answer
    const filled = ({ text, supported, evidence, reason = '' }) => ({
      text,
      evidence: evidence ?? (supported ? source : ''),
      reason,
      supported,
    })
    const decide = {
      check_claims: async () => ({
        claims: (await judge.checkClaims({ answer, question, contexts: tagged(request, 'context') })).map(filled),
      }),
      compare_claims: async () => {
        const { claims, missed } = await judge.compareClaims({ answer, question, reference })
        return { claims: claims.map(filled), missed }
      },
      find_points: async () => {
        const points = tagged(request, 'point').map((point) => point.replace(/^\d+\. /, ''))
        const claims = await judge.findPoints({ answer, points })
        return { points: claims.map((claim, index) => ({ number: index + 1, ...filled(claim) })) }
      },
      infer_questions: async () => {
        const { questions, ...flags } = await judge.inferQuestions({ answer })
        return { questions: [0, 1, 2].map((index) => questions[index] ?? questions[0] ?? ''), ...flags }
      },
      read_reply: async () => {
        const { questions, verdict, suggestsFeature } = await judge.readReply({ answer, question, categories })
        const asked = questions.map((item) => ({ question: item.question, category: item.category ?? 'none_of_these' }))
        return { questions: asked, verdict: verdict ?? 'none', suggestsFeature }
      },
      grade: () =>
        judge.grade({ answer, question, rubric: /The rubric: (.*)\n/s.exec(request.messages[0].content)[1] }),
    }
    return { json: await decide[request.task]() }
  }
