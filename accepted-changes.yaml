# Reviewed changes to this specification, as `id: reason`. docs/releases.md explains them.
'conformance: CONF-CLAIM-002 reworded 459ccdfb35':
  A claim now names a later major version too. The label of a first version is the family's name,
  so every existing claim stands.
'slurm-read: SLURM-QUEUE-002 reworded aadcc915f4':
  It accepts more. A server that cannot know a pending job's place may give a note instead.
'receipt: RCPT-SEAL-004 reworded 512c7173c4':
  editorial. The reference always refused a longer path, and the sentence now says so.
