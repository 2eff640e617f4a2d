specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.standard.small
  parameters:
    hex:
      schema:
        type: STRING
        isSensitive: true
      ui:
        label: Value
      generator:
        encoding: HEX
        byteLength: 0
    base64:
      schema:
        type: STRING
        isSensitive: true
      ui:
        label: Value
      generator:
        encoding: BASE64
        byteLength: -1
    base64url:
      schema:
        type: STRING
        isSensitive: true
      ui:
        label: Value
      generator:
        encoding: BASE64URL
        charset: null
    alphanumeric:
      schema:
        type: STRING
        isSensitive: true
      ui:
        label: Value
      generator:
        encoding: ALPHANUMERIC
        charset: abc
