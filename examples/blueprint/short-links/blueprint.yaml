# One node with an authored install form.
specVersion: v1
kind: BLUEPRINT
metadata:
  slug: short-links
  version: 2
spec:
  components:
    web:
      component: ./components/web.yaml
      size: general.economy.nano
  parameters:
    ownerEmail:
      schema: {type: STRING, format: EMAIL}
      ui: {label: Your e-mail address}
      description: The first account is made with it.
      isRequired: true
    sessionKey:
      schema: {type: STRING, isSensitive: true}
      ui: {label: Session key}
      generator: {byteLength: 48, encoding: BASE64URL}
    codeLength:
      schema: {type: NUMBER, enum: ["5", "7", "9"], default: "7"}
      ui: {label: Characters in a short link}
