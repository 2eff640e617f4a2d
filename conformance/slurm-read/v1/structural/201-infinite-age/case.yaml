schema: slurm-read/1
arguments: {cluster: a, action: status}
answer:
  age: .inf
  nodes: {}
  queue: []
  usage: {}
  storage: {}
