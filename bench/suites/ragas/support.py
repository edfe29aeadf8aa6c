# Experiments are how ragas 0.4 documents a run. They start every row at once.
import asyncio
import json

from ragas import Dataset


def run(experiment):
    """Runs an experiment over the cases, and counts the rows that got a score: ragas drops a row that fails."""
    dataset = Dataset(name="cases", backend="local/csv", root_dir=".")
    with open("cases.jsonl", encoding="utf-8") as lines:
        for line in lines:
            dataset.append(json.loads(line))
    results = asyncio.run(experiment.arun(dataset))
    print(f"\n{sum(row['score'] > 0 for row in results)} scored")
