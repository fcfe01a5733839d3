- beans:
    - name: shout
      type: io.github.cameltransform.route.PipelineText
      properties:
        text: |
          - type: compute
            configuration:
              fields:
                - name: value.loud
                  expression: "value.n + 1 > 2 && value.n % 2 == 0"
- from:
    uri: direct:inline
    steps:
      - to: transform:bean:shout
