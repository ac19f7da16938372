"""One nginx process that serves TLS 1.3 on loopback."""

import contextlib
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from .workshop import BenchError, Word, Workshop, environment, records

PATIENCE = 60
CONFIG = """\
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .;
    fastcgi_temp_path .;
    proxy_temp_path .;
    scgi_temp_path .;
    uwsgi_temp_path .;
    server {{
        listen 127.0.0.1:{port} ssl;
        ssl_protocols TLSv1.3;
        ssl_ecdh_curve {group};
        ssl_certificate {certificate};
        ssl_certificate_key {key};
    }}
}}
"""


class Site(NamedTuple):
    key: str
    group: str


class Server(NamedTuple):
    client: list[Word]  # its command, without the count
    client_config: Path
    log: Path

    def handshakes(self, count: int) -> float:
        """Returns the server's CPU time for each, in nanoseconds."""
        env = {"OPENSSL_CONF": self.client_config}
        return float(records(*self.client, count, env=env)[0]["ns"])


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_for(process: "subprocess.Popen[bytes]", pid_file: Path, log: Path) -> None:
    """nginx writes the file once it listens."""
    deadline = time.monotonic() + PATIENCE
    while not pid_file.exists():
        if process.poll() is not None or time.monotonic() > deadline:
            raise BenchError(f"nginx did not start:\n{log.read_text()}")
        time.sleep(0.01)


def stop(process: "subprocess.Popen[bytes]") -> None:
    """nginx sleeps through a signal that comes just before it waits for events, so ask again."""
    for _ in range(PATIENCE):
        process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(1)
            return
    process.kill()
    raise BenchError("nginx did not stop")


class Nginx:
    def __init__(self, shop: Workshop) -> None:
        self.shop = shop
        self.prefix = shop.unpack("nginx")

    def config_text(self, site: Site, port: int) -> str:
        key = self.shop.key(site.key)
        request = ("req", "-x509", "-subj", "/CN=localhost", "-key", key)
        certificate = self.shop.made_by_openssl(f"{site.key}.crt", *request)
        return CONFIG.format(port=port, group=site.group, certificate=certificate, key=key)

    @contextlib.contextmanager
    def serve(self, site: Site, openssl_config: Path, *wrapper: str) -> Iterator[Server]:
        client, client_config = self.shop.program("handshakes"), self.shop.config()
        libraries = ":".join(map(str, self.prefix.parent.glob("**/lib/*-linux-gnu")))
        env = environment({"OPENSSL_CONF": openssl_config, "LD_LIBRARY_PATH": libraries})
        port = free_port()

        with tempfile.TemporaryDirectory(dir=self.shop.folder) as name:
            folder, log = Path(name), Path(name, "log")
            (folder / "nginx.conf").write_text(self.config_text(site, port))
            command = [*wrapper, f"{self.prefix}/sbin/nginx", "-p", name, "-c", "nginx.conf"]
            with log.open("wb") as sink:
                process = subprocess.Popen([*command, "-e", "stderr"], env=env, stderr=sink)
            try:
                wait_for(process, folder / "nginx.pid", log)
                yield Server([client, process.pid, port, site.group], client_config, log)
            finally:
                stop(process)
