# The pipeline that the manual's routes and commands call.
- type: compute
  name: price
  configuration:
    fields:
      - {name: value.total, expression: "value.price * value.quantity", type: DOUBLE}
