schema: site-profile/1
name: easley-2
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: '{RUNS} {run} runs [Kestrel Cluster](https://hpc.example.org/kestrel).'
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
