kind: ConfigMap
