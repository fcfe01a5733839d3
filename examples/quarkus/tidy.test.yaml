pipeline: src/main/resources/camel/tidy.transform.yaml
parameters: {ignored: test}
cases:
  - name: the inbox gives the expected lines
    given: {file: inbox/orders.jsonl}
    expect: {file: expected.jsonl}
