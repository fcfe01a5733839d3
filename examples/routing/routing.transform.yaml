name: route-readings
errors:
  on-failure: skip
pipeline:
  - type: merge-key-value
    input: readings

  - type: flatten
    configuration:
      part: value

  - name: to celsius
    type: compute
    configuration:
      when: "properties.unit == 'F'"
      fields:
        - {name: value.air_temperature, expression: "(value.air_temperature - 32) / 1.8", type: FLOAT}
        - {name: properties.unit, expression: "'C'"}

  - type: dispatch
    configuration:
      routes:
        - {when: "value.air_temperature > 30", destination: alerts}
        - {when: "empty value.air_temperature", action: drop}

  - type: select
    output: readings-tidy
    configuration:
      fields: [sensor, air_temperature]
