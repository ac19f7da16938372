"""One nginx process, and a client that makes handshakes with it."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from servers import Nginx, Server

from .workshop import Workshop, records


class Site(NamedTuple):
    key: str
    group: str


class Client(NamedTuple):
    shop: Workshop
    site: Site
    server: Server

    def handshakes(self, count: int) -> float:
        """Returns the server's CPU time for each, in nanoseconds."""
        target = (self.server.process.pid, self.server.port, self.site.group)
        env = {"OPENSSL_CONF": self.shop.config()}
        program = self.shop.program("server_handshakes")
        return float(records(program, *target, count, env=env)[0]["ns"])


@contextlib.contextmanager
def client_of(shop: Workshop, site: Site, openssl_config: Path, *wrapper: str) -> Iterator[Client]:
    with tempfile.TemporaryDirectory(dir=shop.folder) as name:
        folder = Path(name)
        shutil.copy(shop.key(site.key), folder / "server.key")
        shutil.copy(shop.certificate(site.key), folder / "server.crt")
        nginx = Nginx(shop.packages, folder, site.group)
        with nginx.serve(openssl_config, "daemon off; master_process off;", wrapper) as server:
            yield Client(shop, site, server)
