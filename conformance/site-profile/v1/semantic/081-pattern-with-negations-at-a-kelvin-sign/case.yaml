schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: "K [Kestrel Cluster](https://hpc.example.org/kestrel)."
mention: the Kestrel Cluster
mention_pattern: ^(\W|[^k]|[^\w]|[\W]|(?-i:\w|[Kk]|x))
scheduler: slurm
