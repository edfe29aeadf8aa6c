from ragas import experiment
from ragas.metrics.collections import ExactMatch
from support import run

exact = ExactMatch()


@experiment()
async def instant(row):
    response = row["input"].upper()
    result = await exact.ascore(reference=row["expected"], response=response)
    return {**row, "response": response, "score": result.value}


run(instant)
