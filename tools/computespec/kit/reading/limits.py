"""The limits that the core specification sets, besides each profile's size."""

DEEPEST = 64
LONGEST_SCALAR = 65_536
# The largest whole number that a double holds along with all those below it.
LARGEST_SAFE_NUMBER = 2**53 - 1
# A reader may stop once it has found more faults than this.
MOST_FAULTS = 100
# The open profile, with every alias expanded.
MOST_VALUES = 1_000_000
MOST_CHARACTERS = 16_777_216
# Of a number that is kept exact, written out with no exponent. Python can always print as many.
MOST_EXACT_DIGITS = 600
