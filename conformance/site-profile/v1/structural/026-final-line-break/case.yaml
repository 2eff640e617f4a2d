schema: site-profile/1
name: kestrel
title: "Kestrel Cluster\n"
url: https://hpc.example.org/kestrel
acknowledgement: "Run on the [Kestrel Cluster](https://hpc.example.org/kestrel).\n"
mention: "the Kestrel Cluster\n"
mention_pattern: "Kestrel\n"
scheduler: slurm
