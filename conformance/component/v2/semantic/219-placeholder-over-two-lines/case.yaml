specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    outputs:
      a:
        schema:
          type: string
        from:
          template: |-
            ${{
              other.a
            }}
