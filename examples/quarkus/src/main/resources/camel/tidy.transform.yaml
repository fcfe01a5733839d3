pipeline:
  - type: filter
    input: direct:orders
    configuration: {condition: "value.status != '${ignored}'"}
  - type: compute
    configuration:
      fields:
        - name: value.total
          expression: "fn:decimalFromNumber(value.price) * value.quantity"
          type: DECIMAL
  - type: drop-fields
    output: log:tidy?plain=true
    configuration: {fields: [card.number]}
