parameters:
  library: https://library.example
errors: {on-failure: dead-letter}
pipeline:
  - name: author
    type: enrich
    input: books
    configuration:
      url: "${library}/authors/#{value.author_id}"
      fields: [country]
      into: value.author

  - name: stamp
    type: compute
    configuration:
      fields:
        - {name: value.shelved, expression: "fn:now()", type: INSTANT}

  - name: shelve
    type: each
    output: books-shelved
    configuration:
      url: "${library}/shelves"
      body: '{"title": #{value.title}}'
