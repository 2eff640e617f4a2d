specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: EXTERNAL
  contract:
    inputs:
      a:
        schema: {type: string, pattern: "^\\uD83D\\ude00{2}[^\\ud7ff\\ue000\\u{d8000}]"}
        default: "😀😀a"
