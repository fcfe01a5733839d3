name: tidy-orders
topics:
  - {name: orders, creation-mode: create-if-not-exists, partitions: 1}
  - {name: orders-tidy, creation-mode: create-if-not-exists, partitions: 1}
errors:
  on-failure: dead-letter
pipeline:
  - name: real orders only
    type: drop
    input: orders
    configuration:
      when: "value.status == 'test'"

  - name: price
    type: compute
    output: orders-tidy
    configuration:
      fields:
        - name: value.total
          expression: "fn:decimalFromNumber(value.price) * value.quantity"
          type: DECIMAL
