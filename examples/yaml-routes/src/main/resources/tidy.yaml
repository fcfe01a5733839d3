- type: compute
  configuration:
    fields:
      - name: value.total
        expression: "fn:decimalFromNumber(value.price) * value.quantity"
        type: DECIMAL
