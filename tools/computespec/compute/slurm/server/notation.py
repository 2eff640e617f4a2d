"""Slurm's small notations: host lists, task ranges, GPU counts, times."""

import re
from collections.abc import Iterator
from itertools import islice

# Above Slurm's own ceiling for the nodes of a job.
MOST_HOSTS = 1 << 17
# The most that MaxArraySize can allow.
LARGEST_TASK = 4_000_000
TIME = "%Y-%m-%dT%H:%M:%S"

_NUMBER = "[0-9]{1,18}"
_HOST = re.compile(r"(?:[^,\[\]]|\[[^\[\]]*\])+")
_RANGE = re.compile(f"({_NUMBER})(?:-({_NUMBER})(?::([1-9][0-9]{{0,9}}))?)?")
_REMARK = re.compile(r"\((?!CNT:)[^()]*\)")
_COUNTED_REMARK = re.compile(rf"\(CNT:({_NUMBER})[^()]*\)")
_GPUS = re.compile(rf"(?:gres[:/])?gpu(?::[^=]*?)??(?:[:=]({_NUMBER}))?")
_TRACKED_GPUS = re.compile(rf"gres/gpu(:[^=]*)?=({_NUMBER})")
_MEMORY = re.compile(rf"({_NUMBER}(?:\.[0-9]+)?)([MGTP]?)")
_MOMENT = re.compile("[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}")
_SHORT_DURATION = re.compile("(?:([0-9]{1,2}):)?([0-9]{1,2}):([0-9]{2})")


def number(text: str) -> int:
    """The number that a cell starts with, as in `2-4` nodes; 0 for a word such as `N/A`."""
    found = re.match(_NUMBER, text)
    return int(found[0]) if found else 0


def hosts(hostlist: str) -> list[str]:
    """`a[08-09],b` is a08, a09 and b."""
    names: list[str] = []
    for expression in _HOST.findall(hostlist):
        room = MOST_HOSTS - len(names)
        first, *others = expression.split("[")
        stems = [first]
        for other in others:
            ranges, _, text = other.partition("]")
            longer = (stem + each + text for stem in stems for each in _numerals(ranges))
            stems = list(islice(longer, room))
        names += stems[:room]
    return names


def tasks(ranges: str) -> list[range]:
    """`[0-4:2,9%3]` is 0, 2, 4 and 9; what follows `%` is how many may run at once."""
    spans = (span for span, _ in _ranges(ranges.strip("[]").partition("%")[0]))
    return [span for span in spans if span and span[-1] <= LARGEST_TASK]


def _numerals(ranges: str) -> Iterator[str]:
    return (str(value).zfill(width) for span, width in _ranges(ranges) for value in span)


def _ranges(ranges: str) -> Iterator[tuple[range, int]]:
    """Each range of a list, with the width to which its numbers are padded."""
    for each in ranges.split(","):
        if found := _RANGE.fullmatch(each):
            first, last, step = found[1], found[2] or found[1], found[3] or "1"
            yield range(int(first), int(last) + 1, int(step)), len(first)


def total_memory(amounts: list[str]) -> str:
    """`1G` and `512M` are `1536M`. Amounts that cannot be added are joined with `+`."""
    found = [each for amount in amounts if (each := _MEMORY.fullmatch(amount))]
    if len(found) < len(amounts):
        return "+".join(amounts)
    megabytes = sum(float(each[1]) * 1024 ** "MGTP".index(each[2] or "M") for each in found)
    return f"{megabytes:.0f}M"


def gres_gpus(gres: str) -> int:
    """The GPUs in a list of generic resources, such as `gpu:a100:2(IDX:0,3),shard:8`."""
    plain = _COUNTED_REMARK.sub(r":\1", _REMARK.sub("", gres))
    found = (_GPUS.fullmatch(each) for each in plain.split(","))
    return sum(int(each[1] or 1) for each in found if each)


def tres_gpus(tres: str) -> int:
    """The GPUs in a list of tracked resources, where a plain total repeats the typed counts."""
    found = [each for item in tres.split(",") if (each := _TRACKED_GPUS.fullmatch(item))]
    totals = [each for each in found if not each[1]]
    return sum(int(each[2]) for each in totals or found)


def moment(text: str) -> str:
    """A time, or nothing for any of Slurm's words for no time."""
    return text if _MOMENT.fullmatch(text) else ""


def duration(text: str) -> str:
    """squeue's `5:07` as scontrol and sacct spell it, `00:05:07`."""
    found = _SHORT_DURATION.fullmatch(text)
    return ":".join(part.zfill(2) for part in found.groups("0")) if found else text


def word(text: str) -> str:
    """A cell's text, or nothing for any of Slurm's words for nothing."""
    return "" if text in ("(null)", "None", "None assigned", "N/A", "n/a") else text
