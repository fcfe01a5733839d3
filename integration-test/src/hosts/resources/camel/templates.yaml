- route:
    id: kamelet
    from:
      uri: transform-topic:{{computed}}
      steps:
        - to:
            uri: kamelet:transform-drop-fields-action
            parameters: {fields: city}
        - to: transform-topic:{{trimmed}}
- templatedRoute:
    routeTemplateRef: transform-topic-to-topic
    parameters:
      - {name: input, value: "{{trimmed}}"}
      - {name: output, value: "{{output}}"}
      - {name: pipeline, value: "classpath:without-net.yaml"}
