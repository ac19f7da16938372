"""Debian's own nginx, HAProxy, curl, Python and sshd, with nothing changed but OPENSSL_CONF."""

import configparser
import contextlib
import os
import shutil
import signal
import ssl
import sys
import tempfile
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import COMMAND, EXCHANGES, MODULE, ROOT, config_text
from harness.cli import Cli
from harness.servers import PATIENCE, free_port, serve, unpacked, wait_until

pytestmark = pytest.mark.system

EXAMPLES = ROOT / "examples"
RECIPE_GROUPS = "GLS254:X25519:P-256:P-384"
GROUPS = ":".join([*EXCHANGES, "X25519", "P-256", "P-384"])
SIGNED = "sign ECDSA secp384r1 native"
REQUEST = b"GET / HTTP/1.0\r\n\r\n"

# nginx knows our groups only by number.
AS_NGINX = {"GLS254": "0xfe70", "EAC331": "0xfe71", "EAC358": "0xfe72", "P-256": "prime256v1"}

SSHD = """
ListenAddress 127.0.0.1:{port}
HostKey {folder}/host
AuthorizedKeysFile {folder}/user.pub
AuthenticationMethods publickey
PidFile none
StrictModes no
UsePAM no
"""


def recipe(name, folder, port, groups):
    """Copies a recipe from examples/, with a free port and these groups."""
    text = (EXAMPLES / name).read_text().replace("127.0.0.1:8443", f"127.0.0.1:{port}")
    assert RECIPE_GROUPS in text
    (folder / name).write_text(text.replace(RECIPE_GROUPS, groups))


@contextlib.contextmanager
def nginx(cli, groups=GROUPS):
    (program, env), port = unpacked("nginx"), free_port()
    cli.self_signed("server", "P-384")
    recipe("nginx.conf", cli.folder, port, groups)
    command = [program, "-p", cli.folder, "-c", "nginx.conf", "-e", "stderr"]
    command += ["-g", "worker_processes 2;"]
    with serve(command, port, cli.folder, {**cli.env, **env}) as server:
        yield server


def curl(client, server, options):
    return client(
        f"-sS --noproxy * --cacert server.crt {options} https://{server.address}/", program="curl"
    )


def s_client(client, server, options):
    command = f"s_client -connect {server.address} -CAfile server.crt -verify_return_error -ign_eof"
    return client.connect(f"{command} {options}", REQUEST)


def test_nginx_over_each_new_group(tmp_path, config, order):
    cli = Cli(tmp_path, config(order))
    with nginx(cli) as server:
        for group in EXCHANGES:
            exchange = [f"keygen {group} native", f"derive {group} native"]
            assert f"<TLSv1.3 {AS_NGINX[group]}>" in curl(cli, server, f"--curves {group}").text
            assert server.trace() == [*exchange, SIGNED]

            # The server lacks X448, so it must ask for the second group.
            retried = s_client(cli, server, f"-groups X448:{group} -msg").text
            assert "New, TLSv1.3" in retried and retried.count("ClientHello") == 2
            assert server.trace() == [*exchange, SIGNED]

            s_client(cli, server, "-groups X25519 -sess_out session")
            assert server.trace() == [SIGNED]
            resumed = s_client(cli, server, f"-groups {group} -sess_in session").text
            assert "Reused, TLSv1.3" in resumed
            assert server.trace() == exchange


def test_nginx_serves_clients_without_fastec(tmp_path, config, stock_cli, order):
    with nginx(Cli(tmp_path, config(order))) as server:
        for version in ("1.2", "1.3"):
            for group in ("X25519", "P-256"):
                page = curl(stock_cli, server, f"--tls-max {version} --curves {group}:P-384")
                assert f"<TLSv{version} {AS_NGINX.get(group, group)}>" in page.text
                assert SIGNED in server.trace() and not page.trace


def test_nginx_reloads_under_load(cli):
    workers, stop = set(), False

    def load():
        while not stop:
            try:
                with opener.open(f"https://{server.address}/", timeout=PATIENCE) as page:
                    workers.add(page.read().split()[-1])
            except OSError as error:
                # A worker that is told to quit drops connections that have sent no request yet.
                cause = getattr(error, "reason", error)
                assert isinstance(cause, (ConnectionError, ssl.SSLEOFError)), error
                assert not isinstance(cause, ConnectionRefusedError)

    with nginx(cli, "P-384") as server, ThreadPoolExecutor() as pool:
        opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}),
            urllib.request.HTTPSHandler(
                context=ssl.create_default_context(cafile=cli.folder / "server.crt")
            ),
        )
        clients = [pool.submit(load) for _ in range(3)]
        try:
            # Each generation has two workers, so the count shows that newer ones have served.
            while len(workers) <= 8:
                before = len(workers)
                server.process.send_signal(signal.SIGHUP)
                wait_until(lambda before=before: len(workers) > before, "a new worker")
        finally:
            stop = True
        for client in clients:
            client.result()
        assert {SIGNED, "derive ECDH secp384r1 native"} <= set(server.trace())
        assert "[alert]" not in server.log.read_text() and "[crit]" not in server.log.read_text()


def test_haproxy(cli, stock_cli, tmp_path):
    (program, env), port = unpacked("haproxy"), free_port()
    cli.self_signed("server", "P-384")
    pem = (tmp_path / "server.crt").read_text() + (tmp_path / "server.key").read_text()
    (tmp_path / "server.pem").write_text(pem)
    recipe("haproxy.cfg", tmp_path, port, RECIPE_GROUPS)
    with serve([program, "-db", "-f", "haproxy.cfg"], port, tmp_path, {**cli.env, **env}) as server:
        assert curl(cli, server, "--curves GLS254").text == "TLSv1.3"
        assert {"derive GLS254 native", SIGNED} <= set(server.trace())
        assert curl(stock_cli, server, "--tls-max 1.2").text == "TLSv1.2"
        assert SIGNED in server.trace()


def test_the_recipes_together(stock_cli, tmp_path):
    """nginx starts as the systemd drop-in would start it, on the config that the command prints."""
    printed = tmp_path / "fastec.cnf"
    printed.write_text(stock_cli("config", program=COMMAND).text)
    drop_in = configparser.ConfigParser()
    drop_in.read(EXAMPLES / "systemd-drop-in.conf")
    assert drop_in["Service"]["Environment"] == "OPENSSL_CONF=/etc/ssl/fastec.cnf"
    cli = Cli(tmp_path, printed)
    cli.env["no_proxy"] = "*"
    cli(drop_in["Service"]["ExecStartPre"].removeprefix("/usr/bin/fastec"), program=COMMAND)

    with nginx(cli, RECIPE_GROUPS) as server:
        url = f"https://{server.address}/"
        for page in (
            cli(f"{EXAMPLES / 'fetch.py'} server.crt {url}", program=sys.executable),
            cli(f"--cacert server.crt {url}", program=EXAMPLES / "curl.sh"),
        ):
            assert f"<TLSv1.3 {AS_NGINX['GLS254']}>" in page.text


@pytest.fixture
def unprivileged():
    """A user id other than root's, for whom sshd would need an account of its own, and a folder."""
    with tempfile.TemporaryDirectory() as folder:
        yield os.geteuid() or 64999, Path(folder)


def test_sshd_still_lets_us_in(unprivileged):
    """This sshd's ECDSA reaches no provider. What counts is that loading fastec breaks nothing."""
    (uid, folder), (program, env), port = unprivileged, unpacked("sshd"), free_port()

    # That user may be unable to read the build folder.
    libraries = [f for path in env["LD_LIBRARY_PATH"].split(":") for f in Path(path).glob("*.so.*")]
    for file in [program, MODULE, *libraries]:
        shutil.copy(file, folder)
    (folder / "fastec.cnf").write_text(config_text().replace(str(MODULE.parent), str(folder)))
    cli = Cli(folder, folder / "fastec.cnf")
    for name in ("host", "user"):
        cli(f"-q -t ecdsa -b 384 -N '' -f {name}", program="ssh-keygen")
    (folder / "sshd.conf").write_text(SSHD.format(port=port, folder=folder))
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")

    # The only account that this sshd knows is made up here, through nss_wrapper.
    (folder / "passwd").write_text(f"tester:x:{uid}:{os.getegid()}::{folder}:/bin/sh\n")
    (folder / "group").write_text(f"tester:x:{os.getegid()}:\n")
    for path in [folder, *folder.iterdir()]:
        os.chown(path, uid, -1)
    env = {
        **cli.env,
        "LD_LIBRARY_PATH": str(folder),
        "LD_PRELOAD": "libnss_wrapper.so",
        "NSS_WRAPPER_PASSWD": str(folder / "passwd"),
        "NSS_WRAPPER_GROUP": str(folder / "group"),
    }
    command = [folder / "sshd", "-D", "-e", "-f", folder / "sshd.conf"]
    with serve(command, port, folder, env, user=uid) as server:
        options = f"-F none -i user -o BatchMode=yes -o UserKnownHostsFile=known -p {port}"
        assert cli(f"{options} tester@127.0.0.1 echo in", program="ssh").text == "in\n"
        assert str(folder / MODULE.name) in Path(f"/proc/{server.process.pid}/maps").read_text()
