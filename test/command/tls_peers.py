"""s_server and s_client on loopback, each under a config of its own."""

import re

from harness import OPENSSL
from servers import free_port, serve

REQUEST = "req -x509 -newkey ec -pkeyopt group:P-384 -nodes -subj /CN=localhost"


def make_certificate(cli):
    result = cli(f"{REQUEST} -keyout server.key -out server.crt")
    assert "CA:TRUE" in cli("x509 -in server.crt -noout -ext basicConstraints").text
    return result


def handshake(server_cli, client_cli, options=""):
    """What the client prints about the server's answer."""
    port = free_port()
    command = f"s_server -accept 127.0.0.1:{port} -www -key server.key -cert server.crt"
    with serve([OPENSSL, *command.split()], port, server_cli.folder, server_cli.env) as server:
        connect = f"s_client -connect {server.address} -CAfile server.crt -verify_return_error"
        return client_cli.connect(f"{connect} -trace {options}").text.split("ServerHello", 1)[1]


def key_shares(cli):
    """The codes of the groups for which the first ClientHello has a key."""
    port = free_port()
    command = [OPENSSL, "s_server", "-accept", f"127.0.0.1:{port}", "-www", "-nocert"]
    with serve(command, port, cli.folder, cli.env) as server:
        hello = cli.attempt(f"s_client -connect {server.address} -trace").text.split("Received")[0]
    return [int(code) for code in re.findall(r"NamedGroup: .*\((\d+)\)", hello)]
