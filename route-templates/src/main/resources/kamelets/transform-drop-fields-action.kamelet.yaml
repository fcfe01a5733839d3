apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: transform-drop-fields-action
  labels:
    camel.apache.org/kamelet.type: action
  annotations:
    camel.apache.org/provider: camel-transform
    camel.apache.org/kamelet.group: camel-transform
    camel.apache.org/kamelet.namespace: Transformation
    camel.apache.org/kamelet.support.level: Preview
    camel.apache.org/catalog.version: 0.1.0-SNAPSHOT
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAzMiAzMiI+PHJlY3Qgd2lkdGg9IjMyIiBoZWlnaHQ9IjMyIiByeD0iNiIgZmlsbD0iIzFmNmY3OCIvPjxwYXRoIGQ9Ik03IDloMThNNyAxNmg3TTcgMjNoMThNMTkgMTNsNiA2TTI1IDEzbC02IDYiIGZpbGw9Im5vbmUiIHN0cm9rZT0iI2ZmZiIgc3Ryb2tlLXdpZHRoPSIyIiBzdHJva2UtbGluZWNhcD0icm91bmQiIHN0cm9rZS1saW5lam9pbj0icm91bmQiLz48L3N2Zz4=
spec:
  definition:
    title: Drop Fields
    description: Removes fields. All else leaves byte for byte.
    type: object
    required: [fields]
    properties:
      fields:
        title: Fields
        description: "Paths with commas between them, or a YAML list at classpath:NAME, file:PATH or #bean:NAME."
        type: string
        example: card.number,properties.token
      part:
        title: Part
        description: The only part to remove from. Without it, both.
        type: string
        enum: [key, value]
      when:
        title: When
        description: A condition. If it is false, the record skips this step unchanged.
        type: string
        example: RAW(value.status != 'test')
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
          action: drop-fields
          route: "{{routeId}}"
    from:
      uri: kamelet:source
      steps:
        - process:
            ref: "{{transformAction}}"
