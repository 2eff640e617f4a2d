"""What spans the families: how files are told apart, secrets, and the catalog's format."""

from typing import Any

from computespec.compute.families.recognition import RECOGNISERS
from computespec.compute.families.retired import retired_format
from computespec.compute.families.secrets import SECRETS
from computespec.compute.families.walking import walk_filter
from computespec.rules import Conventions, ToolError


def profiles_on_offer(value: Any) -> frozenset[str]:
    profiles = value.get("computeProfiles") if isinstance(value, dict) else None
    if not isinstance(profiles, list):
        raise ToolError('must be an object with a "computeProfiles" list')
    if not profiles:
        raise ToolError("lists no compute profiles, so it can judge nothing")
    for position, profile in enumerate(profiles):
        if not (
            isinstance(profile, dict)
            and isinstance(profile.get("slug"), str)
            and isinstance(profile.get("status", ""), str | None)
        ):
            raise ToolError(
                f"/computeProfiles/{position} must be an object whose "
                '"slug", and "status" if it has one, are strings'
            )
    return frozenset(each["slug"] for each in profiles if each.get("status") in ("ACTIVE", None))


CONVENTIONS = Conventions(RECOGNISERS, SECRETS, profiles_on_offer, retired_format, walk_filter)
