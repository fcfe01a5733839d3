- type: compute
  configuration:
    fields:
      - name: value.total
        expression: "fn:decimalFromNumber(value.price) * value.quantity"
        type: DECIMAL
- type: drop-fields
  configuration: {fields: [card.number]}
