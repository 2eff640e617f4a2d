"""An adapter written for release 0.1.0. It accepts everything, and logs what it is asked."""

import json
import sys
from pathlib import Path

HELLO = {
    "protocol": 1,
    "name": "accepts-all",
    "version": "1.0.0",
    "families": ["listing"],
    "profile": "structural",
}

if __name__ == "__main__":
    with Path("requests.jsonl").open("w") as log:
        for line in sys.stdin:
            print(line, end="", file=log, flush=True)
            request = json.loads(line)
            reply = HELLO if request["op"] == "hello" else {"id": request["id"], "diagnostics": []}
            print(json.dumps(reply), flush=True)
