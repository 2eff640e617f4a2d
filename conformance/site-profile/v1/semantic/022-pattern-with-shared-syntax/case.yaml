schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: Run on the [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: (?s)\A.*?\b(?P<bird>kestrel|osprey)[\s_-]{1,1000}(?:\w+)\]\x28\S+$
scheduler: slurm
