specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    family:
      component: ./components/web.yaml
      size: tpu.standard.small
    size:
      component: ./components/web.yaml
      size: general.standard.huge
    short:
      component: ./components/web.yaml
      size: general.small
    prefixed:
      component: ./components/web.yaml
      size: eu.general.standard.small
    capitals:
      component: ./components/web.yaml
      size: GENERAL.STANDARD.SMALL
    hyphens:
      component: ./components/web.yaml
      size: general-standard-small
    empty:
      component: ./components/web.yaml
      size: ''
    line-break:
      component: ./components/web.yaml
      size: "general.standard.small\n"
