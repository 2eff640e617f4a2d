specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    dots-inside:
      component: ./components/../web.yaml
      size: general.standard.small
    dot-then-dots:
      component: ./../web.yaml
      size: general.standard.small
    hidden:
      component: ./.web.yaml
      size: general.standard.small
    json:
      component: ./web.json
      size: general.standard.small
    suffixed:
      component: ./web.yaml.bak
      size: general.standard.small
    capitals:
      component: ./web.YAML
      size: general.standard.small
    spaced:
      component: ./my web.yaml
      size: general.standard.small
    too-long:
      component: ./aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa.yaml
      size: general.standard.small
