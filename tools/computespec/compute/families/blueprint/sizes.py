"""Compute profile slugs: what is wrong with one, and which of those on offer come nearest."""

import re
from collections.abc import Iterator

from computespec.compute.families.blueprint import graph
from computespec.rules import Document, Finding, counted, listed, nearest, quote

_MOST_SUGGESTED = 3


# The choices for each segment of a slug, smallest first.
Grammar = dict[str, list[str]]


def grammar_of(pattern: str) -> Grammar:
    """The choices that the schema's pattern gives, which is three groups of alternatives."""
    groups = re.findall(r"\((?:\?:)?([^()]+)\)", pattern)
    names = ("family", "tier", "size")
    return {name: group.split("|") for name, group in zip(names, groups, strict=False)}


def explain_bad_size(slug: str, pattern: str, noun: str = "size") -> str:
    grammar = grammar_of(pattern)
    opening, words = f"{quote(slug)} is not a valid {noun}", slug.split(".")
    faults = [
        _bad_segment(grammar, segment, word)
        for segment, word in zip(grammar, words, strict=False)
        if word not in grammar[segment]
    ]
    if len(words) == len(grammar):
        return f"{opening}: {'; '.join(faults)}"
    if len(words) > len(grammar) and not faults:
        suffix = quote("." + ".".join(words[len(grammar) :]))
        return f"{opening}: nothing follows family.tier.size, so remove {suffix}"
    choices = "; ".join(f"{segment} is {listed(each)}" for segment, each in grammar.items())
    return f"{opening}: it has {counted(len(words), 'segment')}, not family.tier.size ({choices})"


def sizes_are_on_offer(document: Document, offered: frozenset[str]) -> Iterator[Finding]:
    nodes = graph.nodes(document).items()
    slugs = {graph.at_node(name, "size"): node["size"] for name, node in nodes}
    return not_on_offer(document, slugs, offered)


def not_on_offer(
    document: Document, slugs: dict[str, str], offered: frozenset[str]
) -> Iterator[Finding]:
    """A finding for each slug that the catalog does not offer. `slugs` is keyed by pointer."""
    grammar = grammar_of(document.schema.root["$defs"]["size"]["pattern"])
    messages: dict[str, str] = {}
    for pointer, slug in slugs.items():
        if slug not in offered:
            if slug not in messages:
                alternatives = _alternatives(grammar, slug, offered)
                messages[slug] = f"{quote(slug)} is not on offer; {alternatives}"
            yield Finding("BP-SIZE-003", pointer, messages[slug])


def _bad_segment(grammar: Grammar, segment: str, word: str) -> str:
    near = nearest(word, grammar[segment])
    hint = f" (did you mean {quote(near)}?)" if near else ""
    return f"its {segment} must be {listed(grammar[segment])}, not {quote(word)}{hint}"


def _alternatives(grammar: Grammar, slug: str, offered: frozenset[str]) -> str:
    # A catalog may be newer than this grammar, and its other slugs would fail the schema.
    usable = (other for other in offered if _is_grammatical(grammar, other))
    closest = sorted(usable, key=lambda other: _distance(grammar, slug, other))[:_MOST_SUGGESTED]
    if not closest:
        return "the catalog offers no profile that a blueprint can name"
    verb = "is" if len(closest) == 1 else "are"
    return f"the nearest on offer {verb} {listed(map(quote, closest), 'and')}"


def _is_grammatical(grammar: Grammar, slug: str) -> bool:
    words = slug.split(".", len(grammar))
    return len(words) == len(grammar) and all(map(list.__contains__, grammar.values(), words))


def _distance(grammar: Grammar, wanted: str, other: str) -> tuple[bool, int, int, bool, bool, str]:
    """A sort key: the same family, then the fewest steps of tier and size, then the larger."""
    (family, tier, size), (its_family, its_tier, its_size) = wanted.split("."), other.split(".")
    tiers = grammar["tier"].index(its_tier) - grammar["tier"].index(tier)
    sizes = grammar["size"].index(its_size) - grammar["size"].index(size)
    return its_family != family, abs(tiers) + abs(sizes), abs(sizes), sizes < 0, tiers < 0, other
