# A private database that other components reach through its outputs. A probe polls an HTTP path,
# so a service that speaks only TCP has none.
specVersion: v1
kind: COMPONENT
metadata:
  version: 2
spec:
  workload:
    kind: SERVICE
    source:
      type: IMAGE
      ref: mariadb:11.4.5
    endpoints:
      sql:
        containerPort: 3306
        protocol: TCP
        visibility: PRIVATE
    envVars:
      - key: MARIADB_DATABASE
        value:
          type: LITERAL
          value: shop
    volumes:
      tables:
        sizeGib: 50
        mountPath: /var/lib/mysql
  contract:
    inputs:
      rootPassword:
        schema:
          type: STRING
          isSensitive: true
        ui:
          label: Root password
        generator:
          encoding: ALPHANUMERIC
        target:
          envVarKey: MARIADB_ROOT_PASSWORD
    outputs:
      url:
        description: How to connect, password included.
        schema:
          type: STRING
          format: CONNECTION_STRING
          semanticType: MYSQL
          isSensitive: true
        valueFrom: DERIVED
      port:
        schema:
          type: NUMBER
        valueFrom: DECLARED
        # Every value travels as text, so a number is quoted.
        value: "3306"
