"""Compiles arbitrary mention patterns. One that is accepted has to match what Python's would.

It needs atheris: tools/run python tools/fuzz/mention_pattern.py -max_total_time=600
"""

import re
import sys
import warnings

import atheris

with atheris.instrument_imports(include=["computespec"]):
    from computespec.compute.families.site_profile.patterns import PatternError, compile_pattern

# Short, since Python backtracks; and ASCII, where the two agree on what a letter is.
TEXTS = ("a", "Ab c", "a\n", "\t-", "[]", "{,}", "1\\", "$^", "!", ":", "_\nb")


def one_input(data: bytes) -> None:
    source = data[:16].decode("ascii", "ignore")
    try:
        ours = compile_pattern(source)
    except PatternError:
        return
    # A difference that the prose names: a count with a leading zero is text.
    if re.search("[{,]0[0-9]", source):
        return
    for text in TEXTS:
        # A difference that the prose names: more of the pattern after a `$` at a final LF.
        if "$" in source[:-1] and text.endswith("\n"):
            continue
        expected = re.search(source, text, re.IGNORECASE)
        assert bool(ours.search(text.encode())) == bool(expected), (source, text)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    atheris.Setup(sys.argv, one_input)
    atheris.Fuzz()
