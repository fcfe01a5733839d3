- name: real orders get a total, and a bad one fails
  given: {file: orders.jsonl}
  expect:
    - {destinationTopic: orders-tidy, value: {id: 1, status: paid, price: 19.90, quantity: 3, total: 59.70}}
    - {destinationTopic: orders-tidy, value: {id: 4, status: paid, price: 120.00, quantity: 2, total: 240.00}}
  failures: {step: price, code: bad-conversion}
