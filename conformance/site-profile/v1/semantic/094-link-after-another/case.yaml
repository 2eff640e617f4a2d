schema: site-profile/1
name: kestrel
title: Kestrel (a+)
url: https://hpc.example.org/kestrel
acknowledgement: '[a](https://example.org/) ![Kestrel (a+)](https://hpc.example.org/kestrel)'
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
