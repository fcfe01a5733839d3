- from:
    uri: file:inbox?noop=true
    steps:
      - split:
          tokenize: "\n"
          steps:
            - filter:
                language: {language: el, expression: "value.status != 'test'"}
                steps:
                  - to: transform:classpath:tidy.yaml
                  - to:
                      uri: kamelet:transform-drop-fields-action
                      parameters: {fields: card.number}
                  - log: "${body}"
