schema: slurm-read/1
arguments: {cluster: a, action: queue, jobid: "7"}
answer:
  jobid: "7"
  state: running
  queue: null
  extra: !e!str a
