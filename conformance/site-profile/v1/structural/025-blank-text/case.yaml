schema: site-profile/1
name: kestrel
title: " \t "
url: https://hpc.example.org/kestrel
acknowledgement: " \t "
mention: " \t "
mention_pattern: " \t "
scheduler: slurm
