"""The gates of `computespec check`. Each module is one gate; `run.py` lists them."""
