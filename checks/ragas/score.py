"""Scores the cases on stdin with ragas, whose model and embeddings replay the decisions that each case dictates."""

import asyncio
import json
import math
import os
import sys

os.environ["RAGAS_DO_NOT_TRACK"] = "true"

import ragas
from ragas.embeddings.base import BaseRagasEmbedding
from ragas.llms.base import InstructorBaseRagasLLM
from ragas.metrics.collections import AnswerCorrectness, AnswerRelevancy, Faithfulness


class Replies(InstructorBaseRagasLLM):
    def __init__(self, *replies):
        self.replies = iter(replies)

    def generate(self, prompt, response_model):
        return response_model.model_validate(next(self.replies))

    async def agenerate(self, prompt, response_model):
        return self.generate(prompt, response_model)


class Vectors(BaseRagasEmbedding):
    def __init__(self, vectors):
        super().__init__()
        self.vectors = vectors

    def embed_text(self, text, **kwargs):
        return self.vectors[text]

    async def aembed_text(self, text, **kwargs):
        return self.embed_text(text)


def explained(texts):
    return [{"statement": text, "reason": ""} for text in texts]


async def score(case):
    vectors = Vectors(case["vectors"])
    asked = {"user_input": case["question"], "response": case["answer"]}

    checked = case["checkClaims"]
    faithfulness = Replies(
        {"statements": [claim["text"] for claim in checked]},
        {"statements": [{"statement": c["text"], "reason": "", "verdict": int(c["supported"])} for c in checked]},
    )

    compared, missed = case["compareClaims"]["claims"], case["compareClaims"]["missed"]
    right = [claim["text"] for claim in compared if claim["supported"]]
    wrong = [claim["text"] for claim in compared if not claim["supported"]]
    correctness = Replies(
        {"statements": right + wrong},
        {"statements": right + missed},
        {"TP": explained(right), "FP": explained(wrong), "FN": explained(missed)},
    )

    inferred = case["inferQuestions"]
    relevancy = Replies(*({"question": q, "noncommittal": int(inferred["noncommittal"])} for q in inferred["questions"]))

    results = {
        "faithfulness": await Faithfulness(faithfulness).ascore(**asked, retrieved_contexts=case["contexts"]),
        "answer_correctness": await AnswerCorrectness(correctness, vectors).ascore(**asked, reference=case["reference"]),
        "answer_relevancy": await AnswerRelevancy(relevancy, vectors).ascore(**asked),
    }
    return {name: None if math.isnan(result.value) else result.value for name, result in results.items()}


scores = [asyncio.run(score(case)) for case in json.load(sys.stdin)]
json.dump({"version": ragas.__version__, "scores": scores}, sys.stdout)
