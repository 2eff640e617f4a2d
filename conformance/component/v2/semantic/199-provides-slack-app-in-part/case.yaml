specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    endpoints: {web: {targetPort: 8080, protocol: HTTP}}
  contract:
    outputs:
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
    providedConnections:
      noBotToken:
        connection: {protocol: SLACK_APP}
        members: {appToken: secret, signingSecret: secret}
      noAppToken:
        connection: {protocol: SLACK_APP}
        members: {botToken: secret, signingSecret: secret}
      noSigningSecret:
        connection: {protocol: SLACK_APP}
        members: {botToken: secret, appToken: secret}
