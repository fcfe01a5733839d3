apiVersion: camel.apache.org/v1
kind: Integration
metadata:
  name: customer-sums
spec:
  # The state is on one volume, so there is one pod, and it stops before its successor starts.
  replicas: 1
  dependencies:
    - camel:kafka
    - mvn:io.github.cameltransform:camel-transform-route-templates:0.1.0-SNAPSHOT
  traits:
    deployment:
      strategy: Recreate
    mount:
      volumes:
        - customer-sums:/var/lib/camel-transform
    camel:
      properties:
        - camel.component.kafka.brokers=kafka:9092
        - sums.state=/var/lib/camel-transform/sums
  flows:
    - route:
        id: customer-sums
        from:
          uri: transform-topic:orders-total
          steps:
            - to:
                uri: kamelet:transform-aggregate-action
                parameters:
                  by: value.customer
                  field: total
                  function: sum
                  expression: value.total
                  size: 2
                  idleTimeout: 5m
                  state: "{{sums.state}}"
                  output: customer-sums
