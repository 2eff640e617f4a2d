specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    aa:
      component: ./components/aa.yaml
      size: general.standard.small
    bb:
      component: ./components/bb.yaml
      size: general.standard.small
    cc:
      component: ./components/cc.yaml
      size: general.standard.small
