name: tidy-orders
parameters:
  limit: 250
pipeline:
  - name: real orders only
    type: drop
    configuration:
      when: "value.status == 'test'"

  - name: price
    type: compute
    configuration:
      fields:
        - name: value.total
          expression: "fn:decimalFromNumber(value.price) * value.quantity"
          type: DECIMAL
        - name: value.large
          expression: "value.total > ${limit}"
          type: BOOLEAN
        - name: value.customer.city
          expression: "fn:uppercase(value.customer.city)"
          type: STRING
          optional: false

  - name: hide the card
    type: drop-fields
    configuration:
      fields: [card.number]
