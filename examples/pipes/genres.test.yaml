- name: loans of long books are counted by genre
  given:
    - {file: books.jsonl, topicName: books, envelope: true}
    - {file: loans.jsonl, topicName: loans, envelope: true}
  expect: {file: expected.jsonl}
