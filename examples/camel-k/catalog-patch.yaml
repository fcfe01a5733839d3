# Tells the operator which jar has our URI schemes. It is a merge patch for its CamelCatalog.
spec:
  artifacts:
    camel-transform-component:
      groupId: io.github.cameltransform
      artifactId: camel-transform-component
      version: 0.1.0-SNAPSHOT
      schemes:
        - {id: transform-topic, http: false, passive: false, consumer: {}, producer: {}}
        - {id: transform, http: false, passive: true, producer: {}}
