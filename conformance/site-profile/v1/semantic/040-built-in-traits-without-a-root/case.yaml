schema: site-profile/1
name: github-actions
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: '[Kestrel Cluster](https://hpc.example.org/kestrel) ({runs})'
mention: the Kestrel Cluster
mention_pattern: Kestrel
scheduler: github-actions
