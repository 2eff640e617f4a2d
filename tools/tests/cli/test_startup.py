import subprocess
import sys

PROGRAM = """
import atexit, sys, threading, time
from computespec.cli.startup import run_and_exit_quickly

def main():
    atexit.register(print, "handler", end="")
    threading.Thread(target=lambda: (time.sleep(0.05), print("thread"))).start()
    {last_line}

sys.exit(run_and_exit_quickly(main))
"""


def run(last_line):
    command = [sys.executable, "-E", "-c", PROGRAM.format(last_line=last_line)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.returncode, done.stdout


def test_a_quick_exit_loses_no_thread_handler_output_or_status():
    assert run("return 3") == (3, "thread\nhandler")


def test_a_command_that_exits_by_itself_keeps_its_status():
    assert run("sys.exit(2)") == (2, "thread\nhandler")
