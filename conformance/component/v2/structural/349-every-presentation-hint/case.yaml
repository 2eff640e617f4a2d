specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  contract:
    outputs:
      n0: {schema: {type: string}, from: {value: a}, presentationHint: EMAIL}
      n1: {schema: {type: string}, from: {value: a}, presentationHint: URI}
      n2: {schema: {type: string}, from: {value: a}, presentationHint: ENDPOINT_URL}
      n3: {schema: {type: string}, from: {value: a}, presentationHint: CONNECTION_STRING}
      n4: {schema: {type: string}, from: {value: a}, presentationHint: HOSTNAME}
      n5: {schema: {type: string}, from: {value: a}, presentationHint: TIMEZONE}
