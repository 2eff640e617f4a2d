schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: "\a\f\r\t\vké\0\t\b1\08_ [Kestrel Cluster](https://hpc.example.org/kestrel)."
mention: the Kestrel Cluster
mention_pattern: '^\a\f\r\t\v\n?\x4B\xe9\0\011\0101\08\_\ '
scheduler: slurm
