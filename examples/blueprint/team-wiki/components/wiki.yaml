specVersion: v2
kind: COMPONENT
metadata:
  revision: 2
  description: The wiki's web server.
spec:
  type: SERVICE
  workload:
    source:
      image: registry.example.org/wiki:4.1.0
    endpoints:
      http: {targetPort: 8080, protocol: HTTP}
    health:
      readiness:
        http: {endpoint: http, path: /ready}
  contract:
    inputs:
      title:
        description: Shown at the top of every page.
        schema: {type: string, maxLength: 60}
        target: {envVar: WIKI_TITLE}
      emailHeader:
        description: The request header that says who is signed in.
        schema: {type: string}
        target: {envVar: WIKI_EMAIL_HEADER}
      databaseURL:
        description: The database that holds the pages.
        schema: {type: string}
        sensitive: true
        target: {envVar: DATABASE_URL}
    outputs:
      emailHeader:
        description: The header in which the platform sends the viewer's address.
        schema: {type: string}
        from: {endpoint: http, property: viewerEmailHeader}
