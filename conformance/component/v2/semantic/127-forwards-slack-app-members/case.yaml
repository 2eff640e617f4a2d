specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs: {a: {connection: {protocol: SLACK_APP}}}
    outputs:
      baseURL: {schema: {type: string}, from: {input: a, member: baseURL}}
      botToken: {schema: {type: string}, from: {input: a, member: botToken}, sensitive: true}
      appToken: {schema: {type: string}, from: {input: a, member: appToken}, sensitive: true}
      signingSecret:
        schema: {type: string}
        from: {input: a, member: signingSecret}
        sensitive: true
