specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      url:
        description: A connection.
        connection:
          protocol: OPENAI_CHAT_COMPLETIONS
    outputs:
      model:
        description: An output.
        schema:
          type: string
        from:
          input: url
          member: model
