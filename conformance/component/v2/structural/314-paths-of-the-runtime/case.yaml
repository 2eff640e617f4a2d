specVersion: v2
kind: COMPONENT
metadata:
  revision: 1
spec:
  type: WORKER
  workload:
    files:
      n0: {path: etc/motd, content: {value: ""}}
      n1: {path: /proc, content: {value: ""}}
      n2: {path: /sys/fs, content: {value: ""}}
      n3: {path: /dev/null, content: {value: ""}}
      n4: {path: /etc/hosts, content: {value: ""}}
      n5: {path: /etc/hostname, content: {value: ""}}
      n6: {path: /etc/resolv.conf, content: {value: ""}}
