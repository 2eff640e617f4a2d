schema: site-profile/1
name: kestrel
Title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: Run on the [Kestrel Cluster](https://hpc.example.org/kestrel).
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
