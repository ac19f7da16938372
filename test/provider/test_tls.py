"""TLS between s_server and s_client, and against peers that send chosen key shares."""

import re
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import EXCHANGES, HYBRIDS, OPENSSL, SCHNORR, TLS_CODES, since
from harness.cli import Cli
from servers import PATIENCE, free_port, serve, traced

GROUPS = [*EXCHANGES, *HYBRIDS]

ALERT, HANDSHAKE, KEY_SHARE = 21, 22, 51


def s_server(cli, options=""):
    port = free_port()
    command = f"s_server -accept 127.0.0.1:{port} -www -key server.key -cert server.crt {options}"
    return serve([OPENSSL, *command.split()], port, cli.folder, cli.env)


def connect(server, options="", authority="server.crt"):
    return f"s_client -connect {server.address} -CAfile {authority} -verify_return_error {options}"


def vector(size, body):
    return len(body).to_bytes(size, "big") + body


def extension(kind, body):
    return kind.to_bytes(2, "big") + vector(2, body)


def record(message, body):
    return b"\x16\3\3" + vector(2, bytes([message]) + vector(3, body))


def client_hello(group, share):
    code = TLS_CODES[group].to_bytes(2, "big")
    extensions = (
        extension(43, b"\2\3\4")
        + extension(10, vector(2, code))
        + extension(13, vector(2, b"\5\3"))
        + extension(KEY_SHARE, vector(2, code + vector(2, share)))
    )
    return record(1, b"\3\3" + bytes(32) + b"\0\0\2\x13\1\1\0" + vector(2, extensions))


def server_hello(session, group, share):
    code = TLS_CODES[group].to_bytes(2, "big")
    extensions = extension(43, b"\3\4") + extension(KEY_SHARE, code + vector(2, share))
    return record(2, b"\3\3" + bytes(32) + vector(1, session) + b"\x13\1\0" + vector(2, extensions))


def next_record(stream):
    """The type and body of the next record but a ChangeCipherSpec."""
    header = stream.read(5)
    body = stream.read(int.from_bytes(header[3:], "big"))
    return next_record(stream) if header[0] == 20 else (header[0], body)


def spoilt(group, share):
    """A share with a bad point, one cut short, and for the hybrid a bad ML-KEM key too."""
    shares = [share[:-32] + (b"\0" if "X25519" in group else b"\xff") * 32, share[:-1]]
    return [*shares, b"\xff\xff" + share[2:]] if len(share) == 1216 else shares


@pytest.mark.parametrize("group", GROUPS)
def test_each_group(cli, group):
    cli.self_signed("server", "P-384")
    with s_server(cli, f"-groups {group}") as server:
        client = cli.connect(connect(server, f"-groups {group} -brief"))
        ours, theirs = ("decapsulate", "encapsulate") if group in HYBRIDS else ("derive", "derive")
        assert "TLSv1.3" in client.err and f"{ours} {group} native" in client.trace
        assert {f"{theirs} {group} native", "sign ECDSA secp384r1 native"} <= set(server.trace())
        cli.fails(connect(server, f"-groups {group}:P-384 -tls1_2"))


@pytest.mark.parametrize("group", GROUPS)
def test_a_bad_share_from_the_client_gets_an_alert(cli, ours, group):
    def answer(share):
        with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
            connection.sendall(client_hello(group, share))
            return next_record(connection.makefile("rb"))[0]

    cli.self_signed("server", "P-384")
    share = ours.generate(group).get("encoded-pub-key")
    with s_server(cli, f"-groups {group}") as server:
        assert answer(share) == HANDSHAKE
        assert {answer(bad) for bad in spoilt(group, share)} == {ALERT}


@pytest.mark.parametrize("group", GROUPS)
def test_a_bad_share_from_the_server_gets_an_alert(cli, ours, group):
    share, _ = ours.generate(group).encapsulate()
    for bad in spoilt(group, share):
        with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
            listener.settimeout(PATIENCE)
            address = f"127.0.0.1:{listener.getsockname()[1]}"
            client = pool.submit(cli.fails, f"s_client -connect {address} -groups {group}")
            with listener.accept()[0] as connection, connection.makefile("rb") as stream:
                _, hello = next_record(stream)
                connection.sendall(server_hello(hello[39 : 39 + hello[38]], group, bad))
                assert next_record(stream)[0] == ALERT
            assert re.search(
                "wrong length|not canonical|not on the curve|subgroup", client.result().err
            )


@pytest.mark.parametrize("version", ["-tls1_2", "-tls1_3"])
@pytest.mark.parametrize("group", ["X25519", "P-256", "P-384"])
def test_standard_groups_with_a_stock_peer(tmp_path, config, stock_cli, order, version, group):
    cli = Cli(tmp_path, config(order, accelerate="P-256,P-384,X25519"))
    cli.self_signed("server", "P-384")
    options = f"{version} -groups {group}" + ("" if group == "P-384" else ":P-384")
    name = {"P-256": "prime256v1", "P-384": "secp384r1"}.get(group)
    derived = [f"derive ECDH {name} native"] if name else ["derive X25519 native"]
    with s_server(cli) as server:
        stock_cli(connect(server, options))
        lines = server.trace()
        assert "sign ECDSA secp384r1 native" in lines
        assert [line for line in lines if "derive" in line] == derived
    with s_server(stock_cli) as server:
        lines = cli(connect(server, options)).trace
        assert "verify ECDSA secp384r1 native" in lines
        assert [line for line in lines if "derive" in line] == derived


@pytest.mark.parametrize("version", ["-tls1_2", "-tls1_3", "-dtls1_2"])
@pytest.mark.parametrize("we_serve", [True, False])
def test_ed25519_and_x25519_with_a_stock_peer(
    tmp_path, config, stock_cli, order, version, we_serve
):
    """libssl takes no Ed25519 certificate for DTLS."""
    cli = Cli(tmp_path, config(order, accelerate="X25519,ED25519"))
    server_cli, client_cli = (cli, stock_cli) if we_serve else (stock_cli, cli)
    datagrams = version == "-dtls1_2"
    stock_cli.self_signed("server", "RSA" if datagrams else "ED25519")
    port = free_port()
    common = f"{version} -groups X25519 -key server.key -cert server.crt -CAfile server.crt"
    command = (
        f"s_server -accept 127.0.0.1:{port} -naccept 1 -Verify 1 -verify_return_error {common}"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [OPENSSL, *command.split()], cwd=tmp_path, env=server_cli.env, text=True, **pipes
    ) as server:
        assert "ACCEPT\n" in iter(server.stdout.readline, "")
        client = client_cli.attempt(f"s_client -connect 127.0.0.1:{port} -brief {common}")
        server.terminate()
        lines = {*client.trace, *traced(server.stderr.read())}
    assert client.code == 0 and "Verification: OK" in client.err, client.err
    verbs = ["keygen X25519", "derive X25519"]
    verbs += [] if datagrams else ["sign ED25519", "verify ED25519"]
    assert lines == {f"{verb} native" for verb in verbs}


def test_the_client_hello_offers_stocks_groups(tmp_path, config, stock_cli, order):
    def offered(client):
        text = client(connect(server, "-trace")).text
        return re.search(r"extension_type=supported_groups.*?\n(.*?)extension_type", text, re.S)[1]

    stock_cli.self_signed("server", "P-256")
    with s_server(stock_cli) as server:
        assert "secp256r1" in offered(stock_cli)
        assert offered(Cli(tmp_path, config(order))) == offered(stock_cli)


@since(3, 2)
def test_mutual_tls_with_schnorr(cli, authority):
    authority(cli, SCHNORR)
    cli(f"genpkey -algorithm {SCHNORR} -out server.key")
    cli("req -new -key server.key -subj /CN=server -out server.csr")
    cli(
        "x509 -req -in server.csr -CA ca.crt -CAkey ca.key -set_serial 2 -out server.crt"
        " -extfile ca.cnf -extensions leaf"
    )
    with s_server(cli, "-CAfile ca.crt -verify_return_error -Verify 1") as server:
        command = connect(server, "-ign_eof", "ca.crt")
        request = b"GET / HTTP/1.0\r\n\r\n"
        client = cli(f"{command} -key leaf.key -cert by-ca.crt", request)
        assert re.search(r"Client certificate\n.*Subject: CN ?= ?leaf", client.text, re.S)
        for lines in (client.trace, server.trace()):
            assert {f"sign {SCHNORR} native", f"verify {SCHNORR} native"} <= set(lines)
        assert "200 ok" in client.text and "200 ok" not in cli.attempt(command, request).text
