specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      n0:
        connection:
          protocol: OPENAI_CHAT_COMPLETIONS
          capabilities:
            - streaming
