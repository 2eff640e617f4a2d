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
      url:
        schema: {type: string}
        from: {template: "http://${{ self.endpoints.web.privateAddress }}"}
      text: {schema: {type: string}, from: {value: a}}
      secret:
        schema: {type: string}
        from: {endpoint: web, property: privateHostname}
        sensitive: true
    providedConnections:
      noBaseURL:
        connection: {protocol: ANTHROPIC_MESSAGES}
        members: {model: text, apiKey: secret}
      noModel:
        connection: {protocol: ANTHROPIC_MESSAGES}
        members: {baseURL: url, apiKey: secret}
      noApiKey:
        connection: {protocol: ANTHROPIC_MESSAGES}
        members: {baseURL: url, model: text}
