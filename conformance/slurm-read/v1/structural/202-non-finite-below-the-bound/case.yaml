schema: slurm-read/1
arguments: {cluster: a, action: status}
answer:
  age: .nan
  nodes: {}
  queue: []
  usage: {users: {ada: -.inf}}
  storage: {}
