"""`slurm probe --url`, against servers that each test starts on the loopback address."""

import json
import os
import threading
import time
from contextlib import ExitStack
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from compute.slurm.probe import server as made_up
from computespec.cli.main import main

pytest.importorskip("mcp", reason="the extra `slurm` is not installed")

TOKEN = "s3cret/t0ken"
JSON = {"Content-Type": "application/json"}


def answering(message, _headers):
    response = made_up.response_to(message)
    return (200, JSON, json.dumps(response)) if response else (202, {}, "")


def streaming(message, headers):
    status, _, body = answering(message, headers)
    return status, {"Content-Type": "text/event-stream"}, body and f"data: {body}\n\n"


@pytest.fixture
def host(monkeypatch):
    """Starts a server that replies by a function, and gives its address and what it was sent."""
    monkeypatch.setattr(made_up, "FAULTS", set())

    def start(reply):
        requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                requests.append((message["method"], self.headers["Authorization"]))
                status, headers, body = reply(message, self.headers)
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(body.encode())}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body.encode())

            def log_message(self, *_):
                pass

        server = running.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        running.callback(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/mcp", requests

    with ExitStack() as running:
        yield start


@pytest.fixture
def probe(capsys, monkeypatch, tmp_path):
    """Gives the exit status and all that was printed. No run may show or record the token."""
    monkeypatch.setattr("signal.signal", lambda number, handler: None)
    monkeypatch.setenv("COMPUTESPEC_TOKEN", f"{TOKEN}\n")

    def run(*words):
        target = ["--cluster", "aurora", "--jobid", "7310", "--record", str(tmp_path)]
        status = main(["slurm", "probe", *target, *words])
        printed = "".join(capsys.readouterr())
        assert "s3cret" not in printed + "".join(each.read_text() for each in tmp_path.iterdir())
        return status, printed

    return run


@pytest.mark.parametrize(("reply", "faults"), [(answering, {"modern"}), (streaming, set())])
def test_a_sound_server_of_either_revision_passes(host, probe, reply, faults):
    made_up.FAULTS = faults
    url, requests = host(reply)
    status, printed = probe("--url", url)
    assert (status, "0 failed, 0 errored, 0 skipped" in printed) == (0, True), printed
    methods, tokens = zip(*requests, strict=True)
    assert (methods[0], "initialize" in methods) == ("server/discover", not faults)
    assert set(tokens) == {f"Bearer {TOKEN}"}


@pytest.mark.parametrize(
    "body",
    [
        '{"jsonrpc": "2.0", "id": ID, "error": {"code": -32602, "message": "ECHO"}}',
        '{"jsonrpc": "2.0", "id": ID, "result": {"content": [], "structuredContent": {"ECHO": 1}}}',
        '{"jsonrpc": "2.0", "id": ID, "result": {"content": [{"type": "text", "text": "DEEP"}]}}',
        "ECHO, and a page that is no JSON and is long enough to be shortened where it is quoted",
    ],
)
def test_a_token_that_the_server_repeats_is_concealed(host, probe, body):
    body = body.replace("DEEP", "[" * 700 + '\\"ECHO\\"' + "]" * 700)

    def echoing(message, headers):
        if message["method"] != "tools/call":
            return answering(message, headers)
        echo = headers["Authorization"].replace("/", "\\/")
        return 200, JSON, body.replace("ID", str(message["id"])).replace("ECHO", echo)

    assert probe("--url", host(echoing)[0], "--format", "json")[0] == 1


def test_a_redirect_to_another_host_is_not_followed(host, probe):
    elsewhere, received = host(answering)
    elsewhere = elsewhere.replace("127.0.0.1", "localhost")
    status, printed = probe("--url", host(lambda *_: (307, {"Location": elsewhere}, ""))[0])
    assert (status, received) == (2, [])
    assert f"Redirect to {elsewhere} not followed" in printed


@pytest.mark.parametrize(
    ("status", "said"), [(401, "HTTP 401; it did not accept the token"), (404, "HTTP 404")]
)
def test_a_closed_door_is_named(host, probe, status, said):
    exit_status, printed = probe("--url", host(lambda *_: (status, {}, TOKEN))[0])
    assert (exit_status, said in printed) == (2, True), printed


def test_a_gateways_error_is_no_refusal(host, probe):
    def gateway(message, headers):
        return (502, {}, "") if message["method"] == "tools/call" else answering(message, headers)

    report = json.loads(probe("--url", host(gateway)[0], "--format", "json")[1])
    assert report["summary"]["passed"] == 0
    assert report["cases"][0]["reasons"] == ["the server failed, which is no refusal: HTTP 502"]


def with_sessions(calls_each):
    """A server of an older revision, whose sessions each end after so many calls."""
    left = {}

    def reply(message, headers):
        status, sent, body = answering(message, headers)
        session = headers["Mcp-Session-Id"]
        if message["method"] == "initialize":
            assert session is None
            left[session := str(len(left))] = calls_each
            return status, {**sent, "Mcp-Session-Id": session}, body
        if message["method"] == "tools/call":
            left[session] -= 1
        return (404, {}, "") if left.get(session, 0) < 0 else (status, sent, body)

    return reply


def test_an_expired_session_is_started_again(host, probe):
    url, requests = host(with_sessions(20))
    status, printed = probe("--url", url)
    assert (status, "0 failed, 0 errored, 0 skipped" in printed) == (0, True), printed
    assert [method for method, _ in requests].count("initialize") == 4


def test_sessions_that_never_last_end_the_probe(host, probe):
    status, printed = probe("--url", host(with_sessions(0))[0])
    assert (status, "lost 3 sessions in a row (HTTP 404)" in printed) == (1, True), printed


@pytest.fixture
def waits(monkeypatch):
    """The seconds that the probe waits, which here take no time."""
    asked = []

    async def sleep(seconds):
        asked.append(seconds)

    monkeypatch.setattr("computespec.compute.slurm.probe.hosted.sleep", sleep)
    return asked


def throttling(method, retry_afters):
    """A server that answers one method with HTTP 429, once for each of these headers."""
    left = iter(retry_afters)

    def reply(message, headers):
        if message["method"] != method or (value := next(left, None)) is None:
            return answering(message, headers)
        return 429, {"Retry-After": value} if value else {}, ""

    return reply


@pytest.mark.parametrize("method", ["server/discover", "notifications/initialized", "tools/call"])
def test_each_wait_that_the_server_asks_for_is_kept(host, probe, waits, method):
    headers = ["7", "", "soon", formatdate(time.time() + 50, usegmt=True)]
    status, printed = probe("--url", host(throttling(method, headers))[0])
    assert status == 0, printed
    assert waits[:3] == [7, 2, 4]
    assert 0 < waits[3] <= 50


def test_a_wait_does_not_count_against_the_time_out(host, probe):
    url, _ = host(throttling("tools/call", ["3"]))
    assert probe("--url", url, "--timeout", "2")[0] == 0


@pytest.mark.parametrize(
    ("method", "headers", "waited", "status"),
    [("tools/call", ["3600"], [], 1), ("initialize", ["1"] * 9, [1] * 5, 2)],
)
def test_waiting_has_bounds(host, probe, waits, method, headers, waited, status):
    url, requests = host(throttling(method, headers))
    exit_status, printed = probe("--url", url)
    assert (exit_status, waits, "limits its rate (HTTP 429)" in printed) == (status, waited, True)
    assert [each for each, _ in requests].count(method) == len(waited) + 1


@pytest.mark.parametrize(
    "pages",
    [
        {None: ("grid_whoami", ""), "": ("slurm_read", None)},
        {None: ("slurm_read", ""), "": ("slurm_read", "")},
        {None: ("slurm_read", "")},
    ],
    ids=["more follows", "it comes round again", "it is refused"],
)
def test_an_empty_cursor_is_followed(host, probe, pages):
    cursors = []

    def paging(message, headers):
        if message["method"] != "tools/list":
            return answering(message, headers)
        cursors.append(cursor := message.get("params", {}).get("cursor"))
        reply = {"error": {"code": -32602, "message": "no such cursor"}}
        if cursor in pages:
            name, following = pages[cursor]
            tools = [{"name": name, "inputSchema": {"type": "object"}}]
            reply = {"result": {"tools": tools, "nextCursor": following}}
        return 200, JSON, json.dumps({"jsonrpc": "2.0", "id": message["id"], **reply})

    status, printed = probe("--url", host(paging)[0])
    assert (status, cursors[:2]) == (0, [None, ""]), printed


@pytest.mark.parametrize(("status", "is_followed"), [(301, False), (302, False), (308, True)])
def test_only_a_redirect_that_keeps_the_request_is_followed(host, probe, status, is_followed):
    replies = iter([(status, {"Location": "/mcp/"}, "")] * (1 if is_followed else 9))
    url, _ = host(lambda *request: next(replies, None) or answering(*request))
    exit_status, printed = probe("--url", url)
    assert (exit_status, f"{url}/" in printed) == ((0, False) if is_followed else (2, True))


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("SSL_CERT_FILE", "missing.pem", 'SSL_CERT_FILE names "missing.pem"'),
        ("SSL_CERT_FILE", __file__, "no file of certificates"),
        ("ALL_PROXY", "socks4://ada:s3cret@PLACE", "names a proxy that cannot be used"),
        ("ALL_PROXY", "socks5://ada:s3cret@PLACE", "proxy"),
        ("HTTPS_PROXY", "http://PLACE", "through the environment's proxy"),
    ],
)
def test_a_fault_of_the_environment_is_not_the_servers(host, probe, monkeypatch, name, value, said):
    for each in [each for each in os.environ if each.lower().endswith("_proxy")]:
        monkeypatch.delenv(each)
    place = host(answering)[0].split("/")[2]
    monkeypatch.setenv(name, value.replace("PLACE", place))
    status, printed = probe("--url", f"https://{place}/mcp")
    assert (status, said in printed) == (2, True), printed


def test_a_reply_past_the_limit_is_not_kept(host, probe, monkeypatch):
    monkeypatch.setattr("computespec.compute.slurm.probe.hosted.LONGEST_LINE", 10)
    status, printed = probe("--url", host(answering)[0])
    assert (status, "over the limit of 10 bytes" in printed) == (2, True), printed


def test_only_a_token_that_tls_or_the_machine_protects_is_sent():
    from computespec.compute.slurm.probe.hosted import Hosted
    from computespec.kit.base.errors import ToolError

    with pytest.raises(ToolError, match="must be https"):
        Hosted("http://hpc.invalid/mcp", TOKEN)
    with pytest.raises(ToolError, match="printable ASCII"):
        Hosted("https://hpc.invalid/mcp", "a\nb")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ([], "name one server"),
        (["--url", "URL", "--", "true"], "name one server"),
        (["--token-env", "PATH", "--", "true"], "needs --url"),
        (["--url", "URL", "--token-env", TOKEN], "unset or empty"),
        (["--url", "mcp"], "must be an address"),
        (["--url", "WITH-PASSWORD"], "no user or password"),
    ],
)
def test_a_bad_option_is_named(host, probe, words, said):
    url, requests = host(answering)
    addresses = {"URL": url, "WITH-PASSWORD": url.replace("//", "//ada:s3cret@")}
    status, printed = probe(*(addresses.get(each, each) for each in words))
    assert (status, said in printed, requests) == (2, True, [])
