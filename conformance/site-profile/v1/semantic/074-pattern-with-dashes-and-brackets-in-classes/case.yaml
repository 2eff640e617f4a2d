schema: site-profile/1
name: kestrel
title: Kestrel Cluster
url: https://hpc.example.org/kestrel
acknowledgement: ']y----.[a [Kestrel Cluster](https://hpc.example.org/kestrel).'
mention: the Kestrel Cluster
mention_pattern: ^[]x][^]x][x-][-x][\d-][a-c-e][--/][[:][a-a]
scheduler: slurm
