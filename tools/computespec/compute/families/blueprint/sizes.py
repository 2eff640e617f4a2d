"""Compute profile slugs: what is wrong with one, and which of those on offer come nearest."""

from collections.abc import Iterator

from computespec.compute.families.blueprint import graph
from computespec.kit.base.text import counted, listed, nearest, quote
from computespec.kit.engine.definition import Document, Finding

# The schema's pattern decides; these only word the messages, and a test ties them to it.
FAMILIES = ("general", "compute", "memory", "storage", "gpu", "accelerator")
TIERS = ("economy", "standard", "performance", "premium")
SIZES = ("nano", "small", "medium", "large", "xlarge")
SEGMENTS = {"family": FAMILIES, "tier": TIERS, "size": SIZES}
_MOST_SUGGESTED = 3


def explain_bad_size(slug: str) -> str:
    opening, words = f"{quote(slug)} is not a valid size", slug.split(".")
    faults = [
        _bad_segment(segment, word)
        for segment, word in zip(SEGMENTS, words, strict=False)
        if word not in SEGMENTS[segment]
    ]
    if len(words) == len(SEGMENTS):
        return f"{opening}: {'; '.join(faults)}"
    if len(words) > len(SEGMENTS) and not faults:
        suffix = quote("." + ".".join(words[len(SEGMENTS) :]))
        return f"{opening}: nothing follows family.tier.size, so remove {suffix}"
    grammar = "; ".join(f"{segment} is {listed(choices)}" for segment, choices in SEGMENTS.items())
    return f"{opening}: it has {counted(len(words), 'segment')}, not family.tier.size ({grammar})"


def sizes_are_on_offer(document: Document, offered: frozenset[str]) -> Iterator[Finding]:
    messages: dict[str, str] = {}
    for name, node in graph.nodes(document).items():
        slug = node["size"]
        if slug not in offered:
            if slug not in messages:
                messages[slug] = f"{quote(slug)} is not on offer; {_alternatives(slug, offered)}"
            yield Finding("BP-SIZE-003", graph.at_node(name, "size"), messages[slug])


def _bad_segment(segment: str, word: str) -> str:
    near = nearest(word, SEGMENTS[segment])
    hint = f" (did you mean {quote(near)}?)" if near else ""
    return f"its {segment} must be {listed(SEGMENTS[segment])}, not {quote(word)}{hint}"


def _alternatives(slug: str, offered: frozenset[str]) -> str:
    # A catalog may be newer than this grammar, and its other slugs would fail the schema.
    usable = (other for other in offered if _is_grammatical(other))
    closest = sorted(usable, key=lambda other: _distance(slug, other))[:_MOST_SUGGESTED]
    if not closest:
        return "the catalog offers no profile that a blueprint can name"
    verb = "is" if len(closest) == 1 else "are"
    return f"the nearest on offer {verb} {listed(map(quote, closest), 'and')}"


def _is_grammatical(slug: str) -> bool:
    words = slug.split(".", len(SEGMENTS))
    return len(words) == len(SEGMENTS) and all(map(tuple.__contains__, SEGMENTS.values(), words))


def _distance(wanted: str, other: str) -> tuple[bool, int, int, bool, bool, str]:
    """The same family first, then the fewest steps of tier and size. Ties go up, never down."""
    (family, tier, size), (its_family, its_tier, its_size) = wanted.split("."), other.split(".")
    tiers = TIERS.index(its_tier) - TIERS.index(tier)
    sizes = SIZES.index(its_size) - SIZES.index(size)
    return its_family != family, abs(tiers) + abs(sizes), abs(sizes), sizes < 0, tiers < 0, other
