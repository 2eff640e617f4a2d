"""Turns bytes into a reading."""

import yaml_rs

from computespec.reading.model import Fault, Profile, Reading, Span


def read(data: bytes, profile: Profile) -> Reading:
    """Never raises. A caller may cut `data` to one byte more than the profile's largest."""
    faults: tuple[Fault, ...] = ()
    try:
        value = yaml_rs.loads(data.decode("utf-8-sig"), parse_datetime=False)
    except ValueError as error:
        value, faults = None, (Fault("CORE-YAML-001", str(error), 1, 1),)
    return Reading(data, profile, faults, value, True, lambda pointer, key: Span(1, 1, 1))
