# With no output, a pipeline writes to standard output.
- {type: filter, input: "${topic}", configuration: {condition: "true"}}
