specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: SERVICE
  workload:
    source:
      image: example/app:1.0
    endpoints:
      http:
        targetPort: 8080
        protocol: HTTP
  contract:
    inputs:
      apiKey:
        description: An input.
        schema:
          type: string
        sensitive: true
      model:
        description: An input.
        schema:
          type: string
        default: small
    outputs:
      baseURL:
        description: An output.
        schema:
          type: string
        from:
          template: http://${{ self.endpoints.http.privateAddress }}
      apiKey:
        description: An output.
        schema:
          type: string
        sensitive: true
        from:
          input: apiKey
      model:
        description: An output.
        schema:
          type: string
        from:
          input: model
    providedConnections:
      llm:
        connection:
          protocol: OPENAI_CHAT_COMPLETIONS
        members:
          baseURL: baseURL
          apiKey: apiKey
          model: model
