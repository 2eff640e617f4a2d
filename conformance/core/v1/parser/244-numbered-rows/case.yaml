rows:
  1: Theorem A
  2.1: Lemma B
