"""Real servers on loopback. Their packages are unpacked in the build folder, not installed."""

import contextlib
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from harness import BUILD, ROOT, traced

PACKAGES = BUILD / "packages"
PATIENCE = 30


def unpacked(name):
    """The path of nginx, haproxy or sshd, and the environment that it needs."""
    subprocess.run([ROOT / "tools" / "setup", "unpack", PACKAGES, name], check=True)
    libraries = [*PACKAGES.glob("usr/lib/*-linux-gnu"), *PACKAGES.glob("lib/*-linux-gnu")]
    return PACKAGES / "usr" / "sbin" / name, {"LD_LIBRARY_PATH": ":".join(map(str, libraries))}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)


def listening(port):
    """Whether something listens there, without using up a connection."""
    entry = f" 0100007F:{port:04X} 00000000:0000 0A "
    return entry in Path("/proc/net/tcp").read_text()


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.address = f"127.0.0.1:{port}"
        self.seen = 0

    def trace(self):
        """The trace lines since the last call."""
        lines = traced(self.log.read_text())
        fresh, self.seen = lines[self.seen :], len(lines)
        return fresh


@contextlib.contextmanager
def serve(command, port, folder, env, user=None):
    """Runs a server that stays in the foreground, with its output in a log."""
    descriptor, log = tempfile.mkstemp(".log", dir=folder)
    with open(log, "ab") as sink:
        os.close(descriptor)
        process = subprocess.Popen(
            command,
            cwd=folder,
            env={**os.environ, **env},
            user=user,
            stdin=subprocess.PIPE,
            stdout=sink,
            stderr=sink,
        )
    try:
        wait_until(lambda: listening(port) or process.poll() is not None, command[0])
        assert process.poll() is None, Path(log).read_text()
        yield Server(process, port, Path(log))
    finally:
        process.terminate()
        process.communicate(timeout=PATIENCE)
