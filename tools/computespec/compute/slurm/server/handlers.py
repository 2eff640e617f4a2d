"""Takes a call's arguments to its answer or its refusal."""

import getpass
from typing import Any

from computespec.compute.slurm.server.arguments import check
from computespec.compute.slurm.server.cluster import Cluster
from computespec.compute.slurm.server.commands import Commands
from computespec.compute.slurm.server.jobs import id_to_use, job_answer, queue_answer
from computespec.compute.slurm.server.logs import LogRequest, log_answer
from computespec.compute.slurm.server.options import Options
from computespec.compute.slurm.server.refusals import BadRequest, NotFound
from computespec.compute.slurm.server.status import Status
from computespec.kit.base.text import quote


class Handlers:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._cluster = Cluster(Commands(options.timeout, options.rate))
        self.status = Status(self._cluster, options.reuse)

    async def slurm_read(self, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            check(arguments)
        except BadRequest as refusal:
            advice = await id_to_use(self._cluster, arguments.get("jobid"))
            raise BadRequest(f"{refusal} Here, {advice}." if advice else str(refusal)) from None
        if arguments["cluster"] != (name := await self._name()):
            asked = quote(arguments["cluster"])
            raise NotFound(f"no Slurm cluster is called {asked}; this one is {quote(name)}")
        match arguments["action"]:
            case "status" if arguments.get("source") == "mirror":
                return await self.status.mirror()
            case "status":
                return await self.status.live()
            case "job":
                return await job_answer(self._cluster, arguments["jobid"])
            case "queue":
                return await queue_answer(self._cluster, arguments["jobid"])
            case _:
                return await log_answer(self._cluster, LogRequest.of(arguments))

    async def grid_whoami(self, arguments: dict[str, Any]) -> dict[str, Any]:
        if arguments:
            raise BadRequest("grid_whoami takes no arguments")
        options = self._options
        facts: dict[str, Any] = dict.fromkeys(("ssh_host", "ssh_port", "ssh_user", "ssh_auth"))
        if options.ssh_host is not None:
            facts.update(ssh_host=options.ssh_host, ssh_port=options.ssh_port, ssh_auth="key")
            facts.update(ssh_user=options.ssh_user or getpass.getuser())
        return {"clusters": [{"name": await self._name(), "kind": "slurm", **facts}]}

    async def _name(self) -> str:
        return self._options.cluster or (await self._cluster.settings()).cluster
