apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  name: tidy-orders
spec:
  dependencies:
    - camel:kafka
    - mvn:io.github.cameltransform:camel-transform-route-templates:0.1.0-SNAPSHOT
  traits:
    camel:
      properties:
        - camel.component.kafka.brokers=kafka:9092
  flows:
    - route:
        id: tidy-orders
        from:
          uri: transform-topic:orders
          steps:
            - to:
                uri: kamelet:transform-filter-action
                parameters:
                  condition: RAW(value.status != 'test' && value.quantity > 0)
                  deadLetters: orders-failed
            - to:
                uri: kamelet:transform-drop-fields-action
                parameters:
                  fields: card.number
            - to:
                uri: transform-topic:orders-tidy
