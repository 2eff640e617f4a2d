"""Makes the virtual environment for `tools/run`, from the pinned versions."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PINS = ROOT / "tools" / "requirements.txt"
STAMP = VENV / "stamp"


def install(stamp: str) -> None:
    previous = STAMP.read_text() if STAMP.exists() else ""
    if previous == stamp:
        return
    print("tools/run: installing the pinned packages into .venv (first use, or the pins changed)")
    sys.stdout.flush()
    if not previous.startswith(f"{ROOT} "):
        shutil.rmtree(VENV, ignore_errors=True)
        subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    python = str(VENV / "bin" / "python")
    pip = [python, "-m", "pip", "install", "-qq", "--no-deps"]
    subprocess.run([*pip, "--requirement", PINS], check=True)
    subprocess.run([*pip, "--no-build-isolation", "--editable", ROOT], check=True)
    # pip compiles no editable package, and Python may have been told never to cache bytecode.
    subprocess.run([python, "-m", "compileall", "-q", ROOT / "tools" / "computespec"], check=False)
    STAMP.write_text(stamp)


if __name__ == "__main__":
    if sys.platform == "win32":
        print("tools/run: needs a POSIX system, such as Linux or macOS; on Windows, use WSL")
        sys.exit(2)
    import fcntl

    with PINS.open() as lock:
        # Two first uses at once must not build into one folder.
        fcntl.flock(lock, fcntl.LOCK_EX)
        try:
            install(sys.argv[1])
        except subprocess.CalledProcessError:
            print("tools/run: could not make .venv; the cause is above")
            sys.exit(2)
