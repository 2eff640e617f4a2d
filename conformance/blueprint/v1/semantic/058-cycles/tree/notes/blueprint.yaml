specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    ping:
      component: ./components/web.yaml
      size: general.standard.small
      connections:
        url:
          fromRole: pong
          fromOutput: url
    pong:
      component: ./components/web.yaml
      size: general.standard.small
      connections:
        url:
          fromRole: ping
          fromOutput: url
    solo:
      component: ./components/web.yaml
      size: general.standard.small
      connections:
        url:
          fromRole: solo
          fromOutput: url
