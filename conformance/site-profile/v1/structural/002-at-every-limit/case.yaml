schema: site-profile/1
name: kkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkkk
title: Kestrelééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé
url: https://hpc.example.org/kestrel
acknowledgement: '[Kestrelééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé](https://hpc.example.org/kestrel).....................................................................................................................................................................................................................................................'
mention: éééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééééé
mention_pattern: Kestrel|xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
scheduler: slurm
