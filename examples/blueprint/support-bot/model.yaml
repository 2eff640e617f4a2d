specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: A language model that runs outside the deployment.
spec:
  type: EXTERNAL
  contract:
    inputs:
      model:
        description: The model that this node stands for.
        connection: {protocol: OPENAI_CHAT_COMPLETIONS}
    outputs:
      baseURL:
        description: Where to send requests.
        schema: {type: string}
        from: {input: model, member: baseURL}
      apiKey:
        description: The key to send with them.
        schema: {type: string}
        sensitive: true
        from: {input: model, member: apiKey}
