schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: "KKA [Kestrel Cluster](https://hpc.example.org/kestrel)."
mention: the Kestrel Cluster
mention_pattern: ^[k-l][j-k][ak-lx]
scheduler: slurm
