- type: drop-fields
  configuration: {fields: [net]}
