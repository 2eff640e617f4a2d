specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    source:
      image: example/app:1.0
  contract:
    inputs:
      url:
        description: An input.
        schema:
          type: string
          enum:
            - '0000000000000000000000000000000000000000000000000000000000000000'
            - '1111111111111111111111111111111111111111111111111111111111111111'
            - '2222222222222222222222222222222222222222222222222222222222222222'
            - '3333333333333333333333333333333333333333333333333333333333333333'
            - '4444444444444444444444444444444444444444444444444444444444444444'
            - '5555555555555555555555555555555555555555555555555555555555555555'
            - '6666666666666666666666666666666666666666666666666666666666666666'
            - '7777777777777777777777777777777777777777777777777777777777777777'
            - '8888888888888888888888888888888888888888888888888888888888888888'
            - '9999999999999999999999999999999999999999999999999999999999999999'
            - aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa
            - bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb
            - cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc
            - dddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddddd
            - eeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee
            - ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff
        target:
          envVar: URL
