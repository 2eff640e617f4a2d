"""The ways in which a call ends without an answer."""

from typing import Any, ClassVar

# What a part of an answer says when this cluster has no source for it.
UNAVAILABLE = "unavailable"


class Refusal(Exception):
    error: ClassVar[str]
    status: ClassVar[int]

    def body(self) -> dict[str, Any]:
        return {"error": self.error, "status": self.status, "message": str(self)}


class BadRequest(Refusal):
    error, status = "bad-request", 422


class NotFound(Refusal):
    error, status = "not-found", 404


class ClusterUnavailable(Refusal):
    error, status = "station-unavailable", 503
