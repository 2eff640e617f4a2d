# A service behind sign-in, its database, and a job that runs between the two.
specVersion: v2
kind: BLUEPRINT
metadata:
  slug: team-wiki
  revision: 3
  description: A wiki for signed-in colleagues, with its own database.
spec:
  parameters:
    title:
      default: Team wiki
      ui: {label: Title, order: 1}
    databasePassword:
      generator: {byteLength: 24, encoding: BASE64URL}
  nodes:
    db:
      componentRef: ./components/database.yaml
      compute:
        profile: memory.standard.small
      volumes:
        data: {sizeGiB: 20, storageClass: local-nvme}
      bindings:
        password: {parameter: databasePassword}
    migrate:
      componentRef: ./components/migrate.yaml
      compute:
        profile: general.economy.nano
      startAfter:
        - {node: db, condition: READY}
      bindings:
        databaseURL:
          template: postgres://wiki:${{ parameters.databasePassword }}@${{ nodes.db.outputs.address }}/wiki
          format: URL
    web:
      componentRef: ./components/wiki.yaml
      compute:
        profile: general.standard.small
        placement:
          cpuArchitectures: [x86_64, arm64]
      exposure:
        http:
          visibility: PUBLIC
          access: RESTRICTED
          viewerIdentity: HEADER
          viewerClaims: [EMAIL]
      startAfter:
        - {node: migrate, condition: SUCCEEDED}
      bindings:
        title: {parameter: title}
        emailHeader: {node: web, output: emailHeader}
        databaseURL:
          template: postgres://wiki:${{ parameters.databasePassword }}@${{ nodes.db.outputs.address }}/wiki
          format: URL
