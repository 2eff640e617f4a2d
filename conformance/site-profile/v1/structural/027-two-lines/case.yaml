schema: site-profile/1
name: kestrel
title: "Kestrel Cluster\nmore"
url: https://hpc.example.org/kestrel
acknowledgement: "Run on the [Kestrel Cluster](https://hpc.example.org/kestrel).\nmore"
mention: "the Kestrel Cluster\nmore"
mention_pattern: "Kestrel\nmore"
scheduler: slurm
