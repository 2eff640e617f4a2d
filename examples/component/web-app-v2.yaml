# A service that is built from Git, keeps data, and tells others where it is.
specVersion: v2
kind: COMPONENT
metadata:
  revision: 4
  description: A shared notebook for a small team.
spec:
  type: SERVICE
  workload:
    source:
      git:
        repositoryURL: https://git.example.org/team/notebook
        ref: {tag: v3.2.0}
    build:
      dockerfile: Dockerfile
      secrets:
        PACKAGE_TOKEN: {input: packageToken}
    endpoints:
      web:
        targetPort: 8080
        protocol: HTTP
        exemptibleRequests:
          paths: [/hooks, {exact: /status}]
    health:
      readiness:
        http: {endpoint: web, path: /status}
        initialDelaySeconds: 5
    volumes:
      pages: {mountPath: /var/lib/notebook, minSizeGiB: 5}
    compute:
      minimum: {vcpus: 0.5, memoryMiB: 512}
  contract:
    inputs:
      packageToken:
        description: Lets the build fetch private packages. The running app never sees it.
        schema: {type: string}
        sensitive: true
      logLevel:
        description: How much the app logs.
        schema: {type: string, enum: [debug, info, warn]}
        default: info
        target: {envVar: LOG_LEVEL}
    outputs:
      hookURL:
        description: Where other systems send their events.
        schema: {type: string}
        presentationHint: ENDPOINT_URL
        from:
          template: ${{ self.endpoints.web.publicURL }}/hooks
