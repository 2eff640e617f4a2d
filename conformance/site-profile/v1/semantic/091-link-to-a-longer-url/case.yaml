schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: '[Kestrel Cluster](https://hpc.example.org/kestrel/a)'
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
