spec:
  a: |
    text

   
[b]: 1
