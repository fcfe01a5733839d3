apiVersion: camel.apache.org/v1
kind: Pipe
metadata:
  name: total-orders
spec:
  integration:
    dependencies:
      - camel:kafka
      - mvn:io.github.cameltransform:camel-transform-route-templates:0.1.0-SNAPSHOT
    traits:
      camel:
        properties:
          - camel.component.kafka.brokers=kafka:9092
  source:
    uri: transform-topic:orders-tidy
  steps:
    - ref:
        apiVersion: camel.apache.org/v1
        kind: Kamelet
        name: transform-compute-action
      properties:
        field: value.total
        expression: fn:decimalFromNumber(value.price) * value.quantity + value.shipping
  sink:
    uri: transform-topic:orders-total
