from openai import AsyncOpenAI
from ragas import experiment
from ragas.llms import llm_factory
from ragas.metrics import DiscreteMetric
from support import run

client = AsyncOpenAI()
llm = llm_factory("gpt-4o-mini", client=client)
rubric = DiscreteMetric(
    name="rubric", prompt="The reply is written in capital letters.\n{response}", allowed_values=["pass", "fail"]
)


@experiment()
async def judged(row):
    completion = await client.chat.completions.create(
        model="agent", messages=[{"role": "user", "content": row["input"]}]
    )
    response = completion.choices[0].message.content
    result = await rubric.ascore(llm=llm, response=response)
    return {**row, "response": response, "score": int(result.value == "pass")}


run(judged)
