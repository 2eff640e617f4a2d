"""The grammar of YAML 1.2.2: text to nodes that know their place. See ADR 0001 for why it is ours.

A repeated group is written `(?>...)*+` throughout. Without the possessive, a long match keeps a
record of every repeat; without the atomic group, Python before 3.11.5 ends it in the wrong place.
"""
