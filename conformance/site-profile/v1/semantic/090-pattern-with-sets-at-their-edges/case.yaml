schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: "09/:١09AZaz_/:@[^{K\0\U0010FFFF [Kestrel Cluster](https://hpc.example.org/kestrel)."
mention: the Kestrel Cluster
mention_pattern: ^\d\d\D{3}(?-i:\w{7}\W{7})[^\s\S]?\D\D[^\D\d]?
scheduler: slurm
