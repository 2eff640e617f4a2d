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
      integer: {schema: {type: integer}, from: {value: 1}}
    providedConnections:
      noBaseURL:
        connection: {protocol: OPENAI_EMBEDDINGS}
        members: {model: text, dimensions: integer, apiKey: secret}
      noModel:
        connection: {protocol: OPENAI_EMBEDDINGS}
        members: {baseURL: url, dimensions: integer, apiKey: secret}
      noDimensions:
        connection: {protocol: OPENAI_EMBEDDINGS}
        members: {baseURL: url, model: text, apiKey: secret}
      noApiKey:
        connection: {protocol: OPENAI_EMBEDDINGS}
        members: {baseURL: url, model: text, dimensions: integer}
