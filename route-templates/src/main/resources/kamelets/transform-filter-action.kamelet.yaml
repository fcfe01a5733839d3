apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: transform-filter-action
  labels:
    camel.apache.org/kamelet.type: action
  annotations:
    camel.apache.org/provider: camel-transform
    camel.apache.org/kamelet.group: camel-transform
    camel.apache.org/kamelet.namespace: Transformation
    camel.apache.org/kamelet.support.level: Preview
    camel.apache.org/catalog.version: 0.1.0-SNAPSHOT
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAzMiAzMiI+PHJlY3Qgd2lkdGg9IjMyIiBoZWlnaHQ9IjMyIiByeD0iNiIgZmlsbD0iIzFmNmY3OCIvPjxwYXRoIGQ9Ik02IDhoMjBsLTggOXY4bC00LTJ2LTZ6IiBmaWxsPSJub25lIiBzdHJva2U9IiNmZmYiIHN0cm9rZS13aWR0aD0iMiIgc3Ryb2tlLWxpbmVjYXA9InJvdW5kIiBzdHJva2UtbGluZWpvaW49InJvdW5kIi8+PC9zdmc+
spec:
  definition:
    title: Filter Records
    description: Keeps the records for which a condition holds. The route stops for the others.
    type: object
    required: [condition]
    properties:
      condition:
        title: Condition
        description: Null counts as false.
        type: string
        example: RAW(value.total > 250 && value.paid)
      language:
        title: Language
        description: The language of the expressions. Without it, el. The languages spark-sql and js have a jar each.
        type: string
        example: el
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
          action: filter
          route: "{{routeId}}"
    from:
      uri: kamelet:source
      steps:
        - process:
            ref: "{{transformAction}}"
