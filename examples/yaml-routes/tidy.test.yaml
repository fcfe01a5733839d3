pipeline: src/main/resources/tidy.yaml
cases:
  - name: an order gets an exact total
    given: {value: {price: 0.10, quantity: 3}}
    expect: {value: {price: 0.10, quantity: 3, total: 0.30}}
