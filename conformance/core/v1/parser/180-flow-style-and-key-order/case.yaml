spec: {workload: {source: {ref: 'example/mailer:1.0.0', type: IMAGE}, kind: WORKER,},}
? metadata
: {version: 1}
"kind": COMPONENT
specVersion: v1
