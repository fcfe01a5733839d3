# The command runs this once, to learn which classes its start-up archive should hold.
parameters: {limit: 250}
pipeline:
  - {type: drop, configuration: {when: "value.status == 'test'"}}
  - type: compute
    configuration:
      fields:
        - {name: value.total, expression: "fn:decimalFromNumber(value.price) * value.quantity", type: DECIMAL}
        - {name: value.large, expression: "value.total > ${limit}", type: BOOLEAN}
        - {name: value.label, language: spark-sql, expression: "concat(upper(status), ' ', price * quantity + 1)"}
  - {type: drop-fields, configuration: {fields: [card.number]}}
  - type: filter
    language: spark-sql
    configuration: {condition: "total BETWEEN 0 AND 1e9 AND status IN ('paid', 'open') OR label LIKE 'P%'"}
  - type: columns
    configuration:
      output_columns:
        - {name: total, datatype: {type: double}}
        - {name: day, datatype: {type: datetime, format: "2006-01-02", default: "2000-01-01"}}
