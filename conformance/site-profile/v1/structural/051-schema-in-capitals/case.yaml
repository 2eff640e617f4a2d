schema: SITE-PROFILE/1
name: kestrel
title: Kestrel Cluster
url: https://example.org/
acknowledgement: '[Kestrel Cluster](https://example.org/)'
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: slurm
