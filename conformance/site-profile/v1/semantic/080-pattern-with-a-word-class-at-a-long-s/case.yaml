schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: "ſKKſK [Kestrel Cluster](https://hpc.example.org/kestrel)."
mention: the Kestrel Cluster
mention_pattern: ^\w\w[j-l][r-t]k
scheduler: slurm
