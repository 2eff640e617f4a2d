specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    token: {generator: {}}
  nodes:
    db:
      componentRef: ./db.yaml
      compute:
        profile: general.standard.small
      bindings:
        token: {parameter: token}
    web:
      componentRef: ./web.yaml
      bindings:
        bot: {node: db, connection: chatbot}
