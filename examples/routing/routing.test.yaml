- name: the sample gives the expected lines
  given: {file: routing.jsonl, envelope: true}
  expect: {file: expected.jsonl}
  failures: {step: to celsius, code: bad-conversion}

- name: only a reading over 30 degrees is an alert
  given:
    - value: {air: {temperature: 30}}
    - value: {air: {temperature: 31}}
  expect:
    - destinationTopic: readings-tidy
    - destinationTopic: alerts
