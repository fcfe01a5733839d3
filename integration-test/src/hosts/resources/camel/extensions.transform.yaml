name: extensions
state: state
topics:
  - name: ${input}
    schema:
      type: avro
      schema: '{"type":"record","name":"Order","fields":[{"name":"id","type":"int"},{"name":"city","type":"string"},{"name":"net","type":"double"}]}'
pipeline:
  - type: deduplicate
    input: ${input}
    configuration: {fields: [id]}
  - type: aggregate
    configuration: {script: "file://../scripts/one-by-one.js"}
  - type: compute
    output: ${computed}
    configuration:
      fields:
        - {name: value.sql, language: spark-sql, expression: "upper(city)"}
        - {name: value.script, language: js, expression: "[...value.city].reverse().join('')"}
        - {name: value.shop, expression: "'${runtime:loadResource('shop.txt', false)}'"}
        - {name: value.gross, expression: "fn:withTax(value.net)", type: DECIMAL}
