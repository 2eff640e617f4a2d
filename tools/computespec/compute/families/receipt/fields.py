"""What a receipt's fields say: its tier, its job, its time and its files."""

import re
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

from computespec.compute.families.layout import COMPARATOR_TAG
from computespec.rules import Root, quote

_LONGEST_PATH = 4096
SLURM_JOB = r"[0-9]+(?:_[0-9]+)?"
_TIME = (
    r"(\d{4})-?(\d\d)-?(\d\d)"
    r"(?:[Tt ](\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](\d+))?)?)?(Z|([+-])(\d\d)(?::?([0-5]\d))?)?)?"
)

Receipt = dict[str, Any]


def is_comparator(receipt: Receipt) -> bool:
    return str(receipt.get("schema")).startswith(COMPARATOR_TAG)


def as_text(value: str | float) -> str:
    """The text of a field that may be written as a string or as a whole number."""
    if isinstance(value, str):
        return value
    from decimal import Decimal

    # `str` refuses an integer of thousands of digits.
    return str(Decimal(int(value)))


def file_at(root: Root, path: str) -> str | None:
    """Where a path that a receipt gives leads, if that is a file of the package."""
    # No file system has a longer path, and following one would take quadratic time.
    location = root.locate(path) if len(path) <= _LONGEST_PATH else None
    return location.path if location and location.status == "file" else None


def slurm_job(receipt: Receipt) -> str | None:
    """The number of the Slurm job that a valid receipt claims, such as `77` or `77_3`."""
    job_id = receipt["job_id"]
    claim = isinstance(job_id, str) and re.fullmatch(f"(slurm-)?({SLURM_JOB})", job_id)
    if not claim:
        return None
    if is_comparator(receipt):
        claimed = receipt.get("host_policy", "").startswith(f"Slurm job {claim[2]} ")
    else:
        claimed = claim[1] is not None
    return claim[2] if claimed else None


def why_no_slurm_job(receipt: Receipt) -> str:
    """Why a receipt claims no Slurm job, when `slurm_job` has given None."""
    job_id = receipt["job_id"]
    number = as_text(job_id).removeprefix("slurm-")
    if not re.fullmatch(SLURM_JOB, number):
        return f'its "job_id" is {quote(job_id)}, which is not the id of a Slurm job'
    if is_comparator(receipt) and isinstance(job_id, str):
        return f'its "host_policy" does not begin {quote(f"Slurm job {number} ")}'
    wanted = number if is_comparator(receipt) else f"slurm-{number}"
    return f'its "job_id" is the bare number {quote(job_id)}, not {quote(wanted)}'


def instant(text: str, zone: timezone | None = UTC) -> datetime | None:
    """An ISO 8601 time, in UTC. `zone` stands in for a missing one; with None it is required."""
    match = re.fullmatch(_TIME, text, re.ASCII)
    if match is None:
        return None
    year, month, day, hour, minute, second = (int(part or 0) for part in match.groups()[:6])
    fraction, written_zone, sign, hours, minutes = match.groups("0")[6:]
    try:
        if written_zone != "0":
            offset = timedelta(hours=int(hours), minutes=int(minutes))
            zone = timezone(-offset if sign == "-" else offset)
        micro = int(fraction[:6].ljust(6, "0"))
        moment = datetime(year, month, day, hour, minute, second, micro, zone)
        return moment.astimezone(UTC) if zone else None
    except (ValueError, OverflowError):
        return None
