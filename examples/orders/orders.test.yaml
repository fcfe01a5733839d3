- name: the sample gives the expected lines
  given: {file: orders.jsonl}
  expect: {file: expected.jsonl}

- name: the limit is a parameter
  parameters: {limit: 10}
  given:
    value: {price: 5.50, quantity: 2, customer: {city: Oslo}}
  expect:
    value: {price: 5.50, quantity: 2, customer: {city: OSLO}, total: 11.00, large: true}

- name: an order without a city fails
  given:
    value: {price: 5.50, quantity: 2}
  failures: {step: price, field: value.customer.city}
