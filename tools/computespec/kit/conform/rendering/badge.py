"""An SVG badge that says no more than the report's claims do."""

from pathlib import PurePath

from computespec.kit.base.output.html import Templates
from computespec.kit.base.text import printable
from computespec.kit.conform.corpus.cases import parts_named
from computespec.kit.conform.corpus.judging import PROFILES
from computespec.kit.conform.rendering import wording
from computespec.kit.conform.rendering.comparison import TEMPLATES
from computespec.kit.conform.report import Claim, ConformReport, CorpusFacts, takes
from computespec.kit.engine.parts import FIRST_VERSION, Part

_COLOURS = {"parser": "#8a6d00", "structural": "#0b6bbd", "offline": "#1f7a33", None: "#6b7280"}
_NARROW = " ,.:fijlrt"


def badge(report: ConformReport, family: str | None = None) -> str:
    """The lowest profile among the families that the validator takes, or within `family`."""
    claims = [
        each for each in report["claims"] if takes(report["validator"], Part.parse(each["family"]))
    ]
    if family is not None:
        present = dict.fromkeys(Part.parse(case["family"]) for case in report["cases"])
        named = [
            part.label for part in parts_named(family, list(present), "the result has no family")
        ]
        claims = [each for each in claims if each["family"] in named]
    families = [each["family"] for each in claims] or ([family] if family else [])
    label = _label(report["corpus"], families)
    lowest = _lowest(claims)
    message = wording.claimed(report, lowest) if lowest else "no claim"
    title = "; ".join([wording.title(report), *(text for _, text in wording.facts(report))])
    return Templates(TEMPLATES, spell_out=True).fill(
        "badge.svg",
        label=label,
        message=message,
        title=title,
        colour=_COLOURS[lowest["profile"] if lowest else None],
        left=_width(label),
        right=_width(message),
    )


def _label(corpus: CorpusFacts | None, families: list[str]) -> str:
    if corpus is None:
        return "computespec"
    name = PurePath(corpus["name"]).name or "corpus"
    if corpus.get("partial"):
        return f"{name} {', '.join(families or corpus['families'])}"
    if not families or families == corpus["families"]:
        return name
    firsts = [each for each in corpus["families"] if Part.parse(each).version == FIRST_VERSION]
    return f"{name} {FIRST_VERSION if families == firsts else ', '.join(families)}"


def _lowest(claims: list[Claim]) -> Claim | None:
    if not claims or not all(each["profile"] for each in claims):
        return None
    lowest = min(claims, key=lambda each: len(PROFILES[each["profile"] or "parser"])).copy()
    lowest["extras"] = sum(each["extras"] for each in claims)
    return lowest


def _width(text: str) -> int:
    """The text's width in pixels, roughly: `textLength` makes the text fit it."""
    return 12 + round(sum(4 if char in _NARROW else 6.9 for char in printable(text)))
