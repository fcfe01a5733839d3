apiVersion: camel.apache.org/v1
kind: Kamelet
metadata:
  name: transform-aggregate-action
  labels:
    camel.apache.org/kamelet.type: action
  annotations:
    camel.apache.org/provider: camel-transform
    camel.apache.org/kamelet.group: camel-transform
    camel.apache.org/kamelet.namespace: Transformation
    camel.apache.org/kamelet.support.level: Preview
    camel.apache.org/catalog.version: 0.1.0-SNAPSHOT
    camel.apache.org/kamelet.icon: data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciIHZpZXdCb3g9IjAgMCAzMiAzMiI+PHJlY3Qgd2lkdGg9IjMyIiBoZWlnaHQ9IjMyIiByeD0iNiIgZmlsbD0iIzFmNmY3OCIvPjxwYXRoIGQ9Ik0yMyAxMFY3SDlsOCA5LTggOWgxNHYtMyIgZmlsbD0ibm9uZSIgc3Ryb2tlPSIjZmZmIiBzdHJva2Utd2lkdGg9IjIiIHN0cm9rZS1saW5lY2FwPSJyb3VuZCIgc3Ryb2tlLWxpbmVqb2luPSJyb3VuZCIvPjwvc3ZnPg==
spec:
  definition:
    title: Aggregate Records
    description: Gathers records into groups, and sends one record for each released group to the output. The route stops for a record that a group has taken.
    type: object
    required: [output, state]
    properties:
      output:
        title: Output
        description: The topic or the endpoint that results go to.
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
      by:
        title: By
        description: Gives the group. Without it, the record's key.
        type: string
        example: value.order
      field:
        title: Field
        description: The result's field, if there is one.
        type: string
        example: total
      function:
        title: Function
        description: Makes that field of the group's values.
        type: string
        enum: [count, sum, min, max, avg, first, last, collect]
      expression:
        title: Expression
        description: Gives each record's value. Without it, count counts the records.
        type: string
        example: value.amount
      fields:
        title: Fields
        description: "In place of one field: a YAML list of name, function and expression, at classpath:NAME, file:PATH or #bean:NAME."
        type: string
        example: classpath:sums.yaml
      size:
        title: Size
        description: Releases a group when it has so many records.
        type: integer
      until:
        title: Until
        description: Releases the group of a record for which this holds.
        type: string
        example: value.last
      untilResult:
        title: Until Result
        description: Releases a group when this holds for its result so far.
        type: string
        example: RAW(value.total >= 100)
      idleTimeout:
        title: Idle Timeout
        description: Releases a group that has had no record for so long.
        type: string
        example: 30s
      script:
        title: Script
        description: "In place of by, the fields, size and until: JavaScript at classpath:NAME, file:PATH or #bean:NAME. It needs the jar camel-transform-javascript."
        type: string
        example: classpath:sums.js
      partialAggregation:
        title: Partial Aggregation
        description: Whether the script keeps its own totals, in place of a list of messages.
        type: boolean
      ignoreGroupKey:
        title: Ignore Group Key
        description: A record for which the script gives this key is discarded. Without it, false.
        type: string
      convertInBodyToType:
        title: Convert In Body To Type
        description: The script gets each body as this type.
        type: string
        enum: [blob, string, bool, int, int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64, byte, rune, float32, float64]
      convertOutBodyToType:
        title: Convert Out Body To Type
        description: The body that the script returns is converted to this type.
        type: string
        enum: [blob, string, bool, int, int8, int16, int32, int64, uint, uint8, uint16, uint32, uint64, byte, rune, float32, float64, input]
      recordId:
        title: Record Id
        description: Gives each record's id. A record whose id was seen before is not counted again.
        type: string
        example: value.id
      recordIdTimeToLive:
        title: Record Id Time To Live
        description: How long an id is remembered. Without it, 24h.
        type: string
      flushAtEnd:
        title: Flush At End
        description: Whether open groups are released at the end of a finite input.
        type: boolean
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
          action: aggregate
          route: "{{routeId}}"
    from:
      uri: kamelet:source
      steps:
        - process:
            ref: "{{transformAction}}"
