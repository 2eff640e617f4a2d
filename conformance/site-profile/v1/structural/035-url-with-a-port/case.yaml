schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://HPC.example.org:8443/~a/b%20c+d_e.html
acknowledgement: '[Kestrel Cluster](https://HPC.example.org:8443/~a/b%20c+d_e.html)'
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
