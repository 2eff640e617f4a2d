# A site that prescribes a long sentence. `>-` folds it into the one line that is required.
schema: site-profile/1
name: grant-funded
title: Northern Research Computing Facility
url: https://example.org/research-computing/
acknowledgement: >-
  The authors acknowledge the
  [Northern Research Computing Facility](https://example.org/research-computing/),
  supported by award 00-12345, for the computing time used in this work.
mention: the Northern Research Computing Facility
mention_pattern: Northern\s+Research\s+Computing|\bNRCF\b
scheduler: slurm
