specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      n0: {path: /f0, content: {value: ""}}
      n1: {path: /f1, content: {value: ""}}
      n2: {path: /f2, content: {value: ""}}
      n3: {path: /f3, content: {value: ""}}
      n4: {path: /f4, content: {value: ""}}
      n5: {path: /f5, content: {value: ""}}
      n6: {path: /f6, content: {value: ""}}
      n7: {path: /f7, content: {value: ""}}
      n8: {path: /f8, content: {value: ""}}
      n9: {path: /f9, content: {value: ""}}
      n10: {path: /f10, content: {value: ""}}
      n11: {path: /f11, content: {value: ""}}
      n12: {path: /f12, content: {value: ""}}
      n13: {path: /f13, content: {value: ""}}
      n14: {path: /f14, content: {value: ""}}
      n15: {path: /f15, content: {value: ""}}
      n16: {path: /f16, content: {value: ""}}
      n17: {path: /f17, content: {value: ""}}
      n18: {path: /f18, content: {value: ""}}
      n19: {path: /f19, content: {value: ""}}
      n20: {path: /f20, content: {value: ""}}
      n21: {path: /f21, content: {value: ""}}
      n22: {path: /f22, content: {value: ""}}
      n23: {path: /f23, content: {value: ""}}
      n24: {path: /f24, content: {value: ""}}
      n25: {path: /f25, content: {value: ""}}
      n26: {path: /f26, content: {value: ""}}
      n27: {path: /f27, content: {value: ""}}
      n28: {path: /f28, content: {value: ""}}
      n29: {path: /f29, content: {value: ""}}
      n30: {path: /f30, content: {value: ""}}
      n31: {path: /f31, content: {value: ""}}
      n32: {path: /f32, content: {value: ""}}
