from openai import AsyncOpenAI
from ragas import experiment
from ragas.embeddings import OpenAIEmbeddings
from ragas.llms import llm_factory
from ragas.metrics.collections import AnswerCorrectness, AnswerRelevancy, Faithfulness
from support import run

client = AsyncOpenAI()
llm = llm_factory("gpt-4o-mini", client=client)
embeddings = OpenAIEmbeddings(client=client, model="text-embedding-3-small")


@experiment()
async def rag(row):
    case = row["expected"]
    asked = {"user_input": row["input"], "response": case["answer"]}
    results = [
        await Faithfulness(llm).ascore(**asked, retrieved_contexts=case["contexts"]),
        await AnswerCorrectness(llm, embeddings).ascore(**asked, reference=case["reference"]),
        await AnswerRelevancy(llm, embeddings).ascore(**asked),
    ]
    return {"id": row["id"], "score": min(result.value for result in results)}


run(rag)
