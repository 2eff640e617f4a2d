"""An adapter that does what each document says: `{"reply": {...}, "fault": "name"}`.

Its one argument is a JSON object of settings: `hello` (keys to change), `hello_fault`, `fault` (for
every document), `reply` (for every document) and `log` (a file that records what happens).
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import time

SETTINGS = json.loads(sys.argv[1])
HELLO = {
    "protocol": 1,
    "name": "scripted",
    "version": "1",
    "families": ["listing"],
    "profile": "offline",
}


def log(**entry):
    if "log" in SETTINGS:
        with open(SETTINGS["log"], "a") as stream:
            stream.write(json.dumps({"pid": os.getpid(), **entry}) + "\n")


def write(data):
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def line(message):
    return json.dumps(message).encode() + b"\n"


def crash():
    sys.exit("the stack trace")


def hang():
    time.sleep(600)


def forever(stream):
    while True:
        os.write(stream, b"x" * 65536)


def leave_grandchild():
    log(grandchild=subprocess.Popen(["sleep", "600"]).pid)


def vandalise(request):
    with open(request["document"], "w") as stream:
        stream.write("changed")
    shutil.rmtree(os.path.dirname(os.path.dirname(request["document"])))


def answer_twice_slowly(reply):
    write(line(reply))
    sys.stdin.readline()
    write(line(reply))


# Each takes the request and the right reply, and is done in place of writing that reply.
FAULTS = {
    None: lambda q, r: write(line(r)),
    "crash": lambda q, r: crash(),
    "quit": lambda q, r: sys.exit(0),
    "signal": lambda q, r: os.kill(os.getpid(), signal.SIGKILL),
    "hang": lambda q, r: hang(),
    "deaf-hang": lambda q, r: (signal.signal(signal.SIGTERM, signal.SIG_IGN), hang()),
    "close-output": lambda q, r: (os.close(1), hang()),
    "no-flush": lambda q, r: sys.stdout.buffer.write(line(r)),
    "no-newline": lambda q, r: write(line(r)[:-1]),
    "chatter": lambda q, r: write(b"loading schemas\n" + line(r)),
    "blank": lambda q, r: write(b"\n"),
    "binary": lambda q, r: write(b"\xff\xfe\n"),
    "list": lambda q, r: write(b"[]\n"),
    "deep": lambda q, r: write(b"[" * 200_000 + b"\n"),
    "nan": lambda q, r: write(line({**r, "effective": float("nan")})),
    "indented": lambda q, r: write(json.dumps(r, indent=2).encode() + b"\n"),
    "oversized": lambda q, r: write(line({**r, "padding": "x" * 2**24})),
    "endless": lambda q, r: forever(1),
    "wrong-id": lambda q, r: write(line({**r, "id": "other"})),
    "numeric-id": lambda q, r: write(line({**r, "id": int(r["id"])})),
    "only-id": lambda q, r: write(line({"id": r["id"]})),
    "twice": lambda q, r: write(line(r) * 2),
    "twice-slowly": lambda q, r: answer_twice_slowly(r),
    "never-read": lambda q, r: (write(line(r)), hang()),
    "close-input": lambda q, r: (os.close(0), write(line(r)), hang()),
    "endless-stderr": lambda q, r: forever(2),
    "noisy": lambda q, r: (sys.stderr.write("noise\n" * 10**6 + "end\n"), write(line(r))),
    "crlf": lambda q, r: write(line(r)[:-1] + b"\r\n"),
    "in-pieces": lambda q, r: (write(line(r)[:5]), time.sleep(0.06), write(line(r)[5:])),
    "grandchild": lambda q, r: (leave_grandchild(), write(line(r))),
    "grandchild-crash": lambda q, r: (leave_grandchild(), crash()),
    "grandchild-hang": lambda q, r: (leave_grandchild(), hang()),
    "vandal": lambda q, r: (vandalise(q), write(line(r))),
    "litter": lambda q, r: (os.mkdir(q["document"] + ".cache"), write(line(r))),
    "pid-version": lambda q, r: write(line({**r, "version": str(os.getpid())})),
}


def main():
    # As Python does by default, whatever PYTHONUNBUFFERED says.
    sys.stdout = open(1, "w", closefd=False)  # noqa: SIM115
    for text in sys.stdin:
        request = json.loads(text)
        if request["op"] == "hello":
            log(request=request)
            FAULTS[SETTINGS.get("hello_fault")](request, HELLO | SETTINGS.get("hello", {}))
            continue
        folder = os.path.dirname(request["document"])
        log(request=request, beside=os.listdir(folder), above=os.listdir(f"{folder}/.."))
        script = SETTINGS
        if "reply" not in SETTINGS:
            with open(request["document"], encoding="utf-8-sig") as stream:
                script = json.load(stream) | SETTINGS
        FAULTS[script.get("fault")](request, {"id": request["id"], **script["reply"]})


if __name__ == "__main__":
    main()
