schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: Proofs were checked on the [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: Kestrel\s+Cluster
scheduler: slurm
x-container-image-sha256:
  - a0062bb485d1d6815b7bc30b6116cdb67bbd669855129bb63e167cc57bad7883
