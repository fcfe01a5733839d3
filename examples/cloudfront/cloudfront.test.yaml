- name: the log gives the expected rows
  given: {file: access.log, compression: none}
  expect: {file: expected.jsonl}
