"""What the person who starts the server may choose."""

from typing import NamedTuple

from computespec.kit.base.errors import ToolError

DEFAULT_TIMEOUT = 20.0


class Options(NamedTuple):
    # None serves the cluster under Slurm's own ClusterName.
    cluster: str | None = None
    # Seconds allowed to each scheduler command and to each read of the file system.
    timeout: float = DEFAULT_TIMEOUT
    ssh_host: str | None = None
    ssh_port: int = 22
    # None stands for the calling user.
    ssh_user: str | None = None

    def check(self) -> None:
        if not 1 <= self.ssh_port <= 65535:
            raise ToolError("--ssh-port must be from 1 to 65535")
        words = {"cluster": self.cluster, "ssh-host": self.ssh_host, "ssh-user": self.ssh_user}
        for flag, word in words.items():
            if word is not None and not (word.strip() and word.isprintable()):
                raise ToolError(f"--{flag} must be printable text, and not blank")
        if self.ssh_host is None and (self.ssh_user is not None or self.ssh_port != 22):
            raise ToolError("--ssh-user and --ssh-port need --ssh-host")
