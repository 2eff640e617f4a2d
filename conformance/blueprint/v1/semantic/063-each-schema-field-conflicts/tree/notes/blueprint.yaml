specVersion: v1
kind: BLUEPRINT
metadata:
  slug: notes
  version: 1
spec:
  components:
    first:
      component: ./components/first.yaml
      size: general.standard.small
    other-type:
      component: ./components/other-type.yaml
      size: general.standard.small
    other-format:
      component: ./components/other-format.yaml
      size: general.standard.small
    other-pattern:
      component: ./components/other-pattern.yaml
      size: general.standard.small
    other-enum:
      component: ./components/other-enum.yaml
      size: general.standard.small
    other-default:
      component: ./components/other-default.yaml
      size: general.standard.small
    other-secrecy:
      component: ./components/other-secrecy.yaml
      size: general.standard.small
    other-meaning:
      component: ./components/other-meaning.yaml
      size: general.standard.small
