specVersion: v1
kind: COMPONENT
metadata:
  version: 1
spec:
  workload:
    kind: WORKER
    source:
      type: IMAGE
      ref: example/mailer:1.0.0
    volumes:
      "":
        sizeGib: large
        mountPath: /data
      "012":
        sizeGib: large
        mountPath: /data
      "a/b~c":
        sizeGib: large
        mountPath: /data
      constructor:
        sizeGib: large
        mountPath: /data
      __proto__:
        sizeGib: large
        mountPath: /data
