schema: site-profile/1
name: kestrel
title: ''
url: https://hpc.example.org/kestrel
acknowledgement: ''
mention: ''
mention_pattern: ''
scheduler: slurm
