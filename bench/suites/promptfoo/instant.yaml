prompts: ["{{input}}"]
providers: [file://agent.mjs]
tests: file://tests.mjs:plain
defaultTest:
  assert:
    - { type: equals, value: "{{expected}}" }
