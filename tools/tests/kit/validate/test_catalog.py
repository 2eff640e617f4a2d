"""The capability phase, against a file and against a server of our own on loopback."""

import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from computespec import ToolError
from computespec.kit.engine.locating import installed
from computespec.kit.validate import catalog
from samples import BLUEPRINT
from support import assert_fits, computespec, computespec_json, write_files

SIZE = "general.standard.small"


def offering(*profiles):
    return json.dumps({"computeProfiles": profiles}).encode()


@pytest.fixture
def server(monkeypatch):
    """Set `server.body` and `server.status`; a body of None drips for as long as the test runs."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    over = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(httpd.status)
            self.end_headers()
            with suppress(OSError):
                while httpd.body is None and not over.wait(0.02):
                    self.wfile.write(b" ")
                self.wfile.write(httpd.body or b"")

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as httpd:
        httpd.status, httpd.url = 200, f"http://127.0.0.1:{httpd.server_port}/profiles"
        threading.Thread(target=httpd.serve_forever, args=(0.02,), daemon=True).start()
        yield httpd
        over.set()
        httpd.shutdown()


@pytest.mark.parametrize(
    ("profile", "status"),
    [
        ({"slug": SIZE, "status": "ACTIVE", "vcpuCount": 2}, 0),
        ({"slug": SIZE}, 0),
        ({"slug": SIZE, "status": "DISABLED"}, 1),
        ({"slug": SIZE, "status": "RETIRED"}, 1),
    ],
)
def test_a_size_must_be_on_offer(tmp_path, profile, status):
    write_files(tmp_path, {"c.json": offering(profile, {"slug": "gpu.premium.large"})})
    done = computespec("validate", "--catalog", tmp_path / "c.json", "-", input=BLUEPRINT)
    assert done.returncode == status


def test_a_url_is_asked_each_time_and_the_nearest_sizes_are_named(server):
    server.body = offering({"slug": SIZE})
    assert computespec("validate", "--catalog", server.url, "-", input=BLUEPRINT).returncode == 0
    server.body = offering({"slug": "general.standard.medium"})
    _, report = computespec_json("validate", "--catalog", server.url, "-", input=BLUEPRINT)
    assert_fits(report, "validate")
    [result] = report["results"]
    [found] = result["diagnostics"]
    assert (result["phase"], found["code"]) == ("capability", "ERR_UNKNOWN_COMPUTE_PROFILE")
    assert (found["path"], found["line"]) == ("/spec/components/app/size", 10)
    assert "general.standard.medium" in found["message"]


def test_the_output_says_which_rules_were_not_checked(server):
    server.body = offering({"slug": SIZE})
    output = computespec("validate", "--catalog", server.url, "-", input=BLUEPRINT).stdout
    assert "ERR_UNKNOWN_COMPONENT" in output.partition("not checked")[2]
    assert "ERR_UNKNOWN_COMPUTE_PROFILE" not in output


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [
        (503, offering({"slug": SIZE}), "answered 503"),
        (200, b"", "catalog http"),
        (200, b"<html>", "catalog http"),
        (200, b"[]", '"computeProfiles" list'),
        (200, offering(), "lists no compute profiles"),
        (200, offering({"slug": SIZE}, {"name": "x"}), "/computeProfiles/1"),
        (200, b" " * (catalog.LARGEST_CATALOG + 1), "larger than the limit"),
    ],
    ids=lambda each: str(each)[:20],
)
def test_a_bad_catalog_is_no_verdict(server, status, body, cause):
    server.status, server.body = status, body
    code, report = computespec_json("validate", "--catalog", server.url, "-", input=BLUEPRINT)
    assert_fits(report, "error")
    assert (code, list(report)) == (2, ["error"])
    assert cause in report["error"]


def test_a_dripping_server_meets_the_deadline(server, monkeypatch):
    server.body = None
    monkeypatch.setattr(catalog, "DEADLINE_SECONDS", 0.3)
    with pytest.raises(ToolError, match="no whole answer within"):
        catalog.load_offering(server.url, installed())


def test_an_unreachable_server_is_named(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with socket.socket() as ours_but_deaf:
        ours_but_deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ToolError, match="cannot be reached"):
            catalog.load_offering(
                f"http://127.0.0.1:{ours_but_deaf.getsockname()[1]}/", installed()
            )
