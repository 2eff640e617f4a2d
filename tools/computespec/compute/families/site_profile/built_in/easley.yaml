# The cluster prescribes this sentence, so it must not be reworded.
schema: site-profile/1
name: easley
title: Auburn University Easley Cluster
url: https://hpc.auburn.edu/hpc/docs/hpcdocs/build/html/easley/intro.html
acknowledgement: >-
  This work was completed in part with resources provided by the
  [Auburn University Easley Cluster](https://hpc.auburn.edu/hpc/docs/hpcdocs/build/html/easley/intro.html).
mention: the Easley Cluster
mention_pattern: Easley\s+Cluster
scheduler: slurm
