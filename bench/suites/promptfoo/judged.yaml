prompts: ["{{input}}"]
providers: [openai:chat:agent]
tests: file://tests.mjs:plain
defaultTest:
  options:
    provider: openai:chat:gpt-4o-mini
  assert:
    - { type: llm-rubric, value: The reply is written in capital letters. }
