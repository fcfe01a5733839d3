now: 2030-05-01T12:00:00Z
replies:
  - {url: /authors/7, body: {id: 7, country: NO}}
  - {url: /authors/*, status: 404}
cases:
  - name: a book gets its author's country, and is shelved
    given:
      value: {title: Night Tides, author_id: 7}
    expect:
      value: {title: Night Tides, author_id: 7, author: {country: NO}, shelved: 2030-05-01T12:00:00Z}
    calls:
      - {method: get, url: /authors/7}
      - {method: post, url: /shelves, body: {title: Night Tides}}

  - name: a busy server is asked again
    replies: {url: /authors/7, status: 503, times: 2}
    given:
      value: {title: Night Tides, author_id: 7}
    expect: {destinationTopic: books-shelved}

  - name: an unknown author fails the book
    given:
      value: {title: Iron Bridges, author_id: 8}
    failures: {step: author, code: call-failed, reason: "404"}
