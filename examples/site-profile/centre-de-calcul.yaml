# Case is ignored beyond ASCII too, and \s matches the no-break spaces of French typography.
schema: site-profile/1
name: centre-de-calcul
title: Mésocentre Épervier
url: https://calcul.example.org/epervier
acknowledgement: Ces travaux ont utilisé le [Mésocentre Épervier](https://calcul.example.org/epervier).
mention: le Mésocentre Épervier
mention_pattern: M[ée]socentre\s+[ÉE]pervier
scheduler: slurm
