"""Runs the `openssl` command, with or without the module."""

import os
import shlex
import subprocess
from dataclasses import dataclass

from servers import traced

from harness import CURVES, OPENSSL

TIMEOUT = 60


@dataclass
class Result:
    code: int
    out: bytes
    err: str

    @property
    def text(self):
        return self.out.decode(errors="replace")

    @property
    def trace(self):
        return traced(self.err)


class Cli:
    """Commands are strings, split as a shell would, and run in one folder under one config."""

    def __init__(self, folder, config):
        """A config of None leaves OPENSSL_CONF unset."""
        self.folder = folder
        self.env = {name: value for name, value in os.environ.items() if name != "OPENSSL_CONF"}
        if config is not None:
            self.env["OPENSSL_CONF"] = str(config)

    def attempt(self, command, stdin=b"", program=OPENSSL):
        done = subprocess.run(
            [program, *shlex.split(command)],
            input=stdin,
            capture_output=True,
            cwd=self.folder,
            env=self.env,
            timeout=TIMEOUT,
        )
        result = Result(done.returncode, done.stdout, done.stderr.decode(errors="replace"))
        assert result.code >= 0, f"{command}: killed by signal {-result.code}\n{result.err}"
        return result

    def __call__(self, command, stdin=b"", program=OPENSSL):
        result = self.attempt(command, stdin, program)
        assert result.code == 0, f"{command}\n{result.text}\n{result.err}"
        return result

    def fails(self, command, stdin=b""):
        result = self.attempt(command, stdin)
        assert result.code != 0, f"{command} succeeded\n{result.text}"
        return result

    def connect(self, command, stdin=b""):
        """Runs s_client over one of our groups. Before 3.5 it cannot name them, and the error that
        this leaves behind may make it give up after the handshake."""
        result = self.attempt(command, stdin)
        errors = [line for line in result.err.splitlines() if ":error:" in line]
        excused = errors and all("unknown nid" in line for line in errors)
        assert result.code == 0 or excused, f"{command}\n{result.text}\n{result.err}"
        return result

    def self_signed(self, name, algorithm):
        """Makes NAME.key and NAME.crt for localhost. `algorithm` may be a curve's name."""
        curve = algorithm in CURVES or algorithm.startswith(("P-", "sec"))
        key = f"EC -pkeyopt group:{algorithm}" if curve else algorithm
        self(f"genpkey -algorithm {key} -out {name}.key")
        return self(
            f"req -x509 -key {name}.key -subj /CN=localhost -out {name}.crt"
            " -addext subjectAltName=DNS:localhost,IP:127.0.0.1"
            " -addext basicConstraints=critical,CA:true"
        )
