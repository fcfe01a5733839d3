apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: transform-pipeline-action
  labels:
    camel.apache.org/kamelet.type: action
  annotations:
    camel.apache.org/provider: camel-transform
    camel.apache.org/kamelet.group: camel-transform
    camel.apache.org/kamelet.namespace: Transformation
    camel.apache.org/kamelet.support.level: Preview
    camel.apache.org/catalog.version: 0.1.0-SNAPSHOT
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAzMiAzMiI+PHJlY3Qgd2lkdGg9IjMyIiBoZWlnaHQ9IjMyIiByeD0iNiIgZmlsbD0iIzFmNmY3OCIvPjxwYXRoIGQ9Ik00IDEzaDV2Nkg0ek0xMy41IDEzaDV2NmgtNXpNMjMgMTNoNXY2aC01ek05IDE2aDRNMTkgMTZoNCIgZmlsbD0ibm9uZSIgc3Ryb2tlPSIjZmZmIiBzdHJva2Utd2lkdGg9IjIiIHN0cm9rZS1saW5lY2FwPSJyb3VuZCIgc3Ryb2tlLWxpbmVqb2luPSJyb3VuZCIvPjwvc3ZnPg==
spec:
  definition:
    title: Transform Pipeline
    description: Takes each record through the steps of a pipeline.
    type: object
    required: [pipeline]
    properties:
      pipeline:
        title: Pipeline
        description: "A pipeline file, a pipe or a transform document, at classpath:NAME, file:PATH or #bean:NAME."
        type: string
        example: classpath:tidy.yaml
      parameters:
        title: Parameters
        description: "Values for the pipeline's parameters: a YAML mapping on one line, or at classpath:NAME, file:PATH or #bean:NAME."
        type: string
        example: "RAW({limit: 100})"
      output:
        title: Output
        description: The topic or the endpoint that results go to. A pipeline that aggregates or cuts rows needs one.
        type: string
        example: direct:results
      state:
        title: State
        description: A folder on a local disk, which serves this use alone; or memory, to lose the state at a restart.
        type: string
        example: /var/lib/camel-transform/orders
      discardState:
        title: Discard State
        description: The fingerprints of changed steps whose state is to be dropped. The refusal to start gives them.
        type: string
      flushAtEnd:
        title: Flush At End
        description: Whether open groups are released at the end of a finite input.
        type: boolean
      onFailure:
        title: On Failure
        description: What becomes of a record that fails. With fail, it goes to the route's error handler.
        type: string
        enum: [fail, skip, dead-letter]
      deadLetters:
        title: Dead Letters
        description: The topic or the endpoint that failed records go to, as they arrived.
        type: string
        example: orders-failed
  dependencies:
    - camel:kamelet
    - mvn:io.github.cameltransform:camel-transform-route-templates:0.1.0-SNAPSHOT
  template:
    beans:
      - name: transformAction
        type: "#class:io.github.cameltransform.template.KameletAction"
        properties:
          action: pipeline
          route: "{{routeId}}"
    from:
      uri: kamelet:source
      steps:
        - process:
            ref: "{{transformAction}}"
