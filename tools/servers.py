"""Real servers on loopback, for the tests and the benchmark. None is installed: each is unpacked
from Debian's package."""

import contextlib
import os
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Optional, Union

ROOT = Path(__file__).resolve().parents[1]
PATIENCE = 60

Command = Sequence[Union[str, Path]]


class ServerError(Exception):
    pass


class Program(NamedTuple):
    path: Path
    env: dict[str, str]  # that finds its libraries


def unpacked(folder: Path, package: str, path: str) -> Program:
    subprocess.run([ROOT / "tools" / "setup", "unpack", folder, package], check=True)
    libraries = [*folder.glob("usr/lib/*-linux-gnu"), *folder.glob("lib/*-linux-gnu")]
    return Program(folder / path, {"LD_LIBRARY_PATH": ":".join(map(str, libraries))})


def traced(text: str, with_kdf: bool = False) -> list[str]:
    """The module's trace lines in some output, without their prefix. A handshake has some twenty of
    the key schedule's, so those are left out unless they are asked for."""
    lines = re.findall(r"^fastec: (.*)$", text, re.MULTILINE)
    return [line for line in lines if with_kdf or "TLS13-KDF" not in line]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], object], what: object) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise ServerError(f"gave up waiting for {what}")
        time.sleep(0.01)


def listening(port: int) -> bool:
    """Whether something listens there, without using up a connection."""
    return f" 0100007F:{port:04X} 00000000:0000 0A " in Path("/proc/net/tcp").read_text()


class Server:
    def __init__(self, process: "subprocess.Popen[bytes]", port: int, log: Path) -> None:
        self.process, self.port, self.log = process, port, log
        self.address = f"127.0.0.1:{port}"
        self.seen = 0

    def trace(self) -> list[str]:
        """The trace lines since the last call."""
        lines = traced(self.log.read_text())
        fresh, self.seen = lines[self.seen :], len(lines)
        return fresh


def stop(process: "subprocess.Popen[bytes]") -> None:
    """nginx sleeps through a signal that comes just before it waits for events, so ask again."""
    for _ in range(PATIENCE):
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(1)
            return
    process.kill()
    raise ServerError(f"{process.args!r} did not stop")


@contextlib.contextmanager
def serve(
    command: Command, port: int, folder: Path, env: Mapping[str, str], user: Optional[int] = None
) -> Iterator[Server]:
    """Runs a server, with its output in a log. One that leaves the foreground is for the caller to
    stop."""
    descriptor, name = tempfile.mkstemp(".log", dir=folder)
    os.close(descriptor)
    log, env = Path(name), {**os.environ, **env}
    with log.open("ab") as sink:
        process = subprocess.Popen(
            command, cwd=folder, env=env, user=user, stdin=subprocess.PIPE, stdout=sink, stderr=sink
        )
    with process:
        try:
            wait_until(lambda: listening(port) or process.poll() is not None, command[0])
            if not listening(port):
                raise ServerError(f"{command[0]} did not start:\n{log.read_text()}")
            yield Server(process, port, log)
        finally:
            stop(process)


def copy_recipe(name: str, folder: Path, groups: str = "") -> int:
    """Copies a recipe from examples/, and returns the free port on which it now listens. Given
    groups, it names them in the line that it keeps for that in a comment."""
    port = free_port()
    text = (ROOT / "examples" / name).read_text().replace("127.0.0.1:8443", f"127.0.0.1:{port}")
    if groups:
        text, count = re.subn(r"# (.*)GLS254:X25519:P-256:P-384", rf"\g<1>{groups}", text)
        if count != 1:
            raise ServerError(f"{name} has no place for groups")
    (folder / name).write_text(text)
    return port


class Nginx:
    """The recipe, in a folder that has server.crt and server.key."""

    def __init__(self, packages: Path, folder: Path, groups: str = "") -> None:
        self.program = unpacked(packages, "nginx", "usr/sbin/nginx")
        self.folder, self.port = folder, copy_recipe("nginx.conf", folder, groups)
        self.arguments = ["-p", str(folder), "-c", "nginx.conf", "-e", "stderr"]

    def serve(
        self, openssl_config: Path, directives: str, wrapper: Command = ()
    ) -> contextlib.AbstractContextManager[Server]:
        command = [*wrapper, self.program.path, *self.arguments, "-g", directives]
        env = {**self.program.env, "OPENSSL_CONF": str(openssl_config)}
        return serve(command, self.port, self.folder, env)
