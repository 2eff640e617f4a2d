"""A small client of yaml-language-server, which stands where VS Code would."""

import json
import subprocess
from contextlib import contextmanager
from itertools import count

from integrations.programs import node_file
from support import program

# Left on, each of these would be fetched from the internet.
_OFFLINE = {"schemaStore": {"enable": False}, "kubernetesCRDStore": {"enable": False}}


@contextmanager
def editor_on(project):
    server = node_file("yaml-language-server/bin/yaml-language-server")
    command = [program("node"), server, "--stdio"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        try:
            yield Editor(process, project)
        finally:
            process.kill()


class Editor:
    def __init__(self, process, project):
        self._process, self._project, self._ids = process, project, count()
        settings = json.loads((project / ".vscode/settings.json").read_bytes())
        self._settings = {"yaml": {"schemas": settings["yaml.schemas"], **_OFFLINE}}
        folder = {"uri": project.as_uri(), "name": project.name}
        start = {"rootUri": folder["uri"], "workspaceFolders": [folder], "processId": None}
        self._request(
            "initialize", {**start, "capabilities": {"workspace": {"configuration": True}}}
        )
        self._send(method="initialized", params={})
        self._wait(lambda message: message.get("method") == "workspace/configuration")

    def open(self, name, text):
        """What is underlined."""
        uri = (self._project / name).as_uri()
        document = {"uri": uri, "languageId": "yaml", "version": 1, "text": text}
        self._send(method="textDocument/didOpen", params={"textDocument": document})
        published = self._wait(
            lambda message: (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == uri
            )
        )
        return published["params"]["diagnostics"]

    def ask(self, what, name, line, character):
        document = {"uri": (self._project / name).as_uri()}
        position = {"line": line, "character": character}
        return self._request(
            f"textDocument/{what}", {"textDocument": document, "position": position}
        )

    def _request(self, method, params):
        number = next(self._ids)
        self._send(id=number, method=method, params=params)
        return self._wait(lambda each: "method" not in each and each["id"] == number)["result"]

    def _send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self._process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._process.stdin.flush()

    def _wait(self, wanted):
        stream = self._process.stdout
        while True:
            length = int(stream.readline().partition(b":")[2])
            stream.readline()
            message = json.loads(stream.read(length))
            if message.get("method") == "workspace/configuration":
                sections = [item["section"] for item in message["params"]["items"]]
                self._send(id=message["id"], result=[self._settings.get(s, {}) for s in sections])
            elif "method" in message and "id" in message:
                self._send(id=message["id"], result=None)
            if wanted(message):
                return message
