parameters:
  limit: 10
pipeline:
  - type: compute
    input: direct:orders
    output: mock:tidy
    configuration:
      fields:
        - {name: value.large, expression: "value.total > ${limit}"}
