schema: slurm-read/1
arguments: {cluster: a, action: queue, jobid: &id "7"}
answer: {jobid: *id, state: running, queue: null}
