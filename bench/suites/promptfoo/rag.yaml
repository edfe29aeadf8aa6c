prompts: ["{{query}}"]
providers: [echo]
tests: file://tests.mjs:rag
defaultTest:
  options:
    provider:
      text: openai:chat:gpt-4o-mini
      embedding: openai:embedding:text-embedding-3-small
  assert:
    - { type: context-faithfulness, threshold: 0.8 }
    - { type: factuality, value: "{{reference}}" }
    - { type: answer-relevance, threshold: 0.8 }
