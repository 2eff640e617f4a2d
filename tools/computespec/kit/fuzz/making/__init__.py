"""Makes the documents and trees to try, by editing seeds from the corpus."""
