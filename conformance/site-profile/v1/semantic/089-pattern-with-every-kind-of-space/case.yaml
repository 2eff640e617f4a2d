schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: "\t\v\f\r\x1C\x1D\x1E\x1F \N             \L\P  　\uFEFF​᠎\e [Kestrel Cluster](https://hpc.example.org/kestrel)."
mention: the Kestrel Cluster
mention_pattern: ^\s{28}\S{4}
scheduler: slurm
