- name: the sample gives the expected boxes
  flush: true
  given: {file: lines.jsonl}
  expect: {file: expected.jsonl}
