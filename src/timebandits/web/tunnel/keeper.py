"""A script that runs a command until its input closes, as it does however the server ends."""

import os
import signal
import subprocess
import sys
import threading


def keep(command: list[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)

    def follow_the_server() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.kill()  # asked politely, it would wait half a minute for the sockets

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: child.kill())
    threading.Thread(target=follow_the_server, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    try:
        sys.exit(keep(sys.argv[1:]))
    except OSError as error:
        sys.exit(f"it cannot be run ({error.strerror})")
