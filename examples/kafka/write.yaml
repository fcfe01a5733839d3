# With no input, a pipeline reads standard input or --input.
- {type: filter, output: "${topic}", configuration: {condition: "true"}}
