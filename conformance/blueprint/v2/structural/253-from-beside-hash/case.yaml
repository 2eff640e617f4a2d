specVersion: v2
kind: BLUEPRINT
metadata:
  slug: notes
  revision: 1
spec:
  parameters:
    site:
      hash:
        parameter: password
        algorithm: BCRYPT
      from: ${{ variables.site }}
  nodes: {}
