specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
  description: Reads support mail and drafts answers.
spec:
  type: WORKER
  workload:
    source:
      image: registry.example.org/support-bot:1.3.0
  contract:
    inputs:
      modelURL:
        description: Where the language model answers.
        schema: {type: string}
        target: {envVar: MODEL_URL}
      modelKey:
        description: The key for the language model.
        schema: {type: string}
        sensitive: true
        target: {envVar: MODEL_KEY}
      tone:
        description: How the drafts are worded.
        schema: {type: string, enum: [plain, formal]}
        target: {envVar: TONE}
