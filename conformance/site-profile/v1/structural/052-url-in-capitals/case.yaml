schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: HTTPS://example.org/
acknowledgement: '[Kestrel Cluster](https://example.org/)'
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
