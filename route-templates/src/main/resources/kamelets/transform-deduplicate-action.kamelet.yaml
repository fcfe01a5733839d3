apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: transform-deduplicate-action
  labels:
    camel.apache.org/kamelet.type: action
  annotations:
    camel.apache.org/provider: camel-transform
    camel.apache.org/kamelet.group: camel-transform
    camel.apache.org/kamelet.namespace: Transformation
    camel.apache.org/kamelet.support.level: Preview
    camel.apache.org/catalog.version: 0.1.0-SNAPSHOT
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAzMiAzMiI+PHJlY3Qgd2lkdGg9IjMyIiBoZWlnaHQ9IjMyIiByeD0iNiIgZmlsbD0iIzFmNmY3OCIvPjxwYXRoIGQ9Ik03IDdoMTJ2MTJIN3pNMjMgMTNoMnYyTTI1IDE5djFNMjUgMjR2MWgtMU0yMCAyNWgtMU0xNSAyNWgtMnYtMiIgZmlsbD0ibm9uZSIgc3Ryb2tlPSIjZmZmIiBzdHJva2Utd2lkdGg9IjIiIHN0cm9rZS1saW5lY2FwPSJyb3VuZCIgc3Ryb2tlLWxpbmVqb2luPSJyb3VuZCIvPjwvc3ZnPg==
spec:
  definition:
    title: Deduplicate Records
    description: Passes the first record with each combination of some fields. The route stops for the later ones.
    type: object
    required: [fields, state]
    properties:
      fields:
        title: Fields
        description: "Paths with commas between them, or a YAML list at classpath:NAME, file:PATH or #bean:NAME."
        type: string
        example: order,line
      timeToLive:
        title: Time To Live
        description: How long after its first record a combination is forgotten. Without it, never.
        type: string
        example: 7d
      state:
        title: State
        description: A folder on a local disk, which serves this use alone; or memory, to lose the state at a restart.
        type: string
        example: /var/lib/camel-transform/orders
      discardState:
        title: Discard State
        description: The fingerprints of changed steps whose state is to be dropped. The refusal to start gives them.
        type: string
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
          action: deduplicate
          route: "{{routeId}}"
    from:
      uri: kamelet:source
      steps:
        - process:
            ref: "{{transformAction}}"
