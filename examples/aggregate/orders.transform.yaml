name: orders-from-lines
pipeline:
  - type: deduplicate
    configuration: {fields: [order, line]}
  - type: aggregate
    configuration:
      by: value.order
      until: value.last
      fields:
        - {name: total, function: sum, expression: value.amount}
        - {name: items, function: collect, expression: value.sku}
  - type: aggregate
    configuration: {script: "file://boxes.js"}
