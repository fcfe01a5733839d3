- from:
    uri: file:inbox?noop=true
    steps:
      - split:
          tokenize: "\n"
          steps:
            - to: direct:orders
