"""What the person who starts the server may choose."""

import math
from typing import NamedTuple

from computespec.kit.base.errors import ToolError

DEFAULT_TIMEOUT = 20.0
DEFAULT_RATE = 10.0
DEFAULT_REUSE = 2.0


class Options(NamedTuple):
    # None serves the cluster under Slurm's own ClusterName.
    cluster: str | None = None
    # Seconds allowed to each scheduler command and to each read of the file system.
    timeout: float = DEFAULT_TIMEOUT
    ssh_host: str | None = None
    ssh_port: int = 22
    # None stands for the calling user.
    ssh_user: str | None = None
    # Scheduler commands a second.
    rate: float = DEFAULT_RATE
    # Seconds for which a snapshot answers a live `status`.
    reuse: float = DEFAULT_REUSE

    def check(self) -> None:
        if not 0 < self.rate < math.inf:
            raise ToolError("--rate must be a number above 0")
        if not 0 <= self.reuse < math.inf:
            raise ToolError("--reuse must be a number of seconds, 0 or more")
        if not 1 <= self.ssh_port <= 65535:
            raise ToolError("--ssh-port must be from 1 to 65535")
        words = {"cluster": self.cluster, "ssh-host": self.ssh_host, "ssh-user": self.ssh_user}
        for flag, word in words.items():
            if word is not None and not (word.strip() and word.isprintable()):
                raise ToolError(f"--{flag} must be printable text, and not blank")
        if self.ssh_host is None and (self.ssh_user is not None or self.ssh_port != 22):
            raise ToolError("--ssh-user and --ssh-port need --ssh-host")
