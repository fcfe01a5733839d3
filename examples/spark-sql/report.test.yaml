- name: the sample gives the expected report
  given: {file: orders.jsonl}
  expect: {file: expected.jsonl}

- name: other countries are left out
  parameters: {countries: [IS]}
  given: {file: orders.jsonl}
  expect: []
