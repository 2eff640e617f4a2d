"""Serve the read-only MCP tool slurm_read, or check a server of it. Needs the extra `slurm`."""

import argparse
import os
import sys
from pathlib import Path

from computespec.cli.console import (
    add_format,
    add_timeout,
    print_json,
    treat_termination_as_interrupt,
)
from computespec.cli.extras import needing_extra
from computespec.compute.slurm.server.options import (
    DEFAULT_RATE,
    DEFAULT_REUSE,
    DEFAULT_TIMEOUT,
    Options,
)
from computespec.kit.base.errors import ToolError
from computespec.kit.base.terminal import painter
from computespec.kit.conform.rendering.formats import FORMATS, render
from computespec.kit.conform.report import exit_status
from computespec.kit.engine.locating import installed

# Longer than the reference server waits for the scheduler, so that its refusal arrives.
PROBE_TIMEOUT = DEFAULT_TIMEOUT + 10
TOKEN_VARIABLE = "COMPUTESPEC_TOKEN"
_SERVE = "answer slurm_read and grid_whoami from this machine's Slurm, over standard streams"
_PROBE = "send a server faulty and well-formed requests, and judge each exchange"


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="{serve,probe}", required=True)

    serve = actions.add_parser("serve", help=_SERVE, description=_SERVE)
    add = serve.add_argument
    add("--cluster", metavar="NAME", help="the name to serve it under (default: Slurm's own)")
    add_timeout(serve, DEFAULT_TIMEOUT, "for each scheduler command")
    add(
        "--rate",
        type=float,
        default=DEFAULT_RATE,
        metavar="N",
        help="the most scheduler commands a second (default: %(default)g)",
    )
    add(
        "--reuse",
        type=float,
        default=DEFAULT_REUSE,
        metavar="SECONDS",
        help="how long one snapshot answers status (default: %(default)g)",
    )
    add("--ssh-host", metavar="HOST", help="the login address that grid_whoami gives")
    add("--ssh-port", type=int, default=22, metavar="PORT", help="its port (default: %(default)s)")
    add("--ssh-user", metavar="USER", help="its account (default: the calling user)")

    probe = actions.add_parser(
        "probe",
        help=_PROBE,
        description=_PROBE,
        usage="%(prog)s --cluster NAME [--jobid J] [options] (--url URL | -- CMD...)",
    )
    add = probe.add_argument
    add("--cluster", required=True, metavar="NAME", help="a cluster that the server has")
    add("--jobid", metavar="J", help="a job on it; without one, checks that need a job are skipped")
    add("--url", help="a hosted server to reach over Streamable HTTP, in place of a command")
    add(
        "--token-env",
        metavar="NAME",
        help=f"the variable that holds its bearer token (default: {TOKEN_VARIABLE}, if set)",
    )
    add("--record", type=Path, metavar="DIR", help="keep each exchange there as a document")
    add_timeout(probe, PROBE_TIMEOUT, "for the handshake and for each call")
    add_format(probe, *FORMATS)
    add(
        "server", nargs="*", metavar="CMD", help="the command that starts the server; no shell runs"
    )


def run(arguments: argparse.Namespace) -> int:
    return _serve(arguments) if arguments.action == "serve" else _probe(arguments)


def _serve(arguments: argparse.Namespace) -> int:
    with needing_extra("slurm", "slurm serve"):
        from computespec.compute.slurm.server.transport import serve

    serve(Options(**{name: getattr(arguments, name) for name in Options._fields}))
    return 0


def _probe(arguments: argparse.Namespace) -> int:
    if (arguments.url is None) != bool(arguments.server):
        raise ToolError("name one server: either --url URL, or -- and the command that starts it")
    if arguments.token_env is not None and arguments.url is None:
        raise ToolError("--token-env needs --url")
    with needing_extra("slurm", "slurm probe"):
        from computespec.compute.slurm.probe.checks import Target
        from computespec.compute.slurm.probe.hosted import Hosted
        from computespec.compute.slurm.probe.run import probe

    treat_termination_as_interrupt()
    report = probe(
        installed(),
        arguments.server or Hosted(arguments.url, _token(arguments.token_env)),
        Target(arguments.cluster, arguments.jobid),
        timeout=arguments.timeout,
        records=arguments.record,
    )
    if arguments.format == "json":
        print_json(report)
    else:
        sys.stdout.write(render(report, arguments.format, painter(sys.stdout)))
    return exit_status(report)


def _token(variable: str | None) -> str | None:
    token = os.environ.get(variable or TOKEN_VARIABLE, "").strip()
    if variable is not None and not token:
        # It is not named, in case the token itself was given by mistake.
        raise ToolError("--token-env takes the name of a variable, and that one is unset or empty")
    return token or None
