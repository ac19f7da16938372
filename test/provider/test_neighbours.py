"""The module beside FIPS, oqs-provider, a program's own query, and a config that names our OIDs."""

import sys

import pytest
from harness import BUILD, MODULE, OWN_HYBRID, SCHNORR, STANDARD_HYBRID, config_text, release
from harness.cli import Cli
from harness.libcrypto import KEYPAIR, LIBCRYPTO, Context, Library, Refused, c
from test_tls import connect, s_server

ARC = "1.2.840.113556.1.8000.2554.7371.12027.61140.19508.47095.5048494.7061622"
PREFERENCE = "?provider=fastec,?fastec.preferred=yes"


@pytest.fixture(params=["yes", "no"], ids=["own keys", "drop-in"])
def fips_config(tmp_path, request):
    path = tmp_path / "fips.cnf"
    path.write_text(f"""
        openssl_conf = init
        [init]
        providers = providers
        alg_section = algorithms
        [algorithms]
        default_properties = fips=yes,{PREFERENCE}
        [providers]
        fastec = ours
        default = stock
        fips = certified
        [stock]
        activate = 1
        [certified]
        module = {BUILD}/test/lib/support/mock_fips.so
        activate = 1
        [ours]
        module = {MODULE}
        activate = 1
        trace = yes
        own_keys = {request.param}
    """)
    return path


def test_under_fips_we_do_nothing_and_leave_no_error(fips_config, stock, trace):
    library = Library(fips_config)
    assert c.OSSL_PROVIDER_available(library.ctx, "fastec")
    key = library.generate("EC", group="P-384")
    assert key.provider == "fips"
    for private in (True, False):
        assert library.decode(key.der(private)).provider in ("mock", "default")
    assert key.encode(KEYPAIR, "PEM", None).startswith(b"-----BEGIN")
    assert stock.decode(key.der()).verify(key.sign(b"digest"), b"digest")
    with pytest.raises(Refused):
        library.generate("GLS254")
    library.close()
    assert trace() == []


def test_under_fips_tls_works_without_us(tmp_path, fips_config):
    cli = Cli(tmp_path, fips_config)
    assert cli.self_signed("server", "P-256").trace == []
    with s_server(cli) as server:
        client = cli(connect(server, "-brief"))
        assert "Verification: OK" in client.err and ":error:" not in client.err
        assert client.trace == server.trace() == []


@pytest.mark.parametrize("preferred", ["fastec", "oqsprovider"])
@pytest.mark.parametrize(
    "listed", ["[providers]", "fastec = fastec_section"], ids=["first", "last"]
)
def test_beside_another_provider_of_the_hybrid(tmp_path, listed, preferred):
    """With own_keys off, the other hybrid stands for a group that only the neighbour has."""
    text = config_text(own_keys="no").replace(listed, f"{listed}\noqsprovider = oqs")
    text += f"[oqs]\nmodule = {BUILD}/test/lib/support/mock_oqs.so\nactivate = 1\n"
    (tmp_path / "oqs.cnf").write_text(text.replace("?provider=fastec", f"?provider={preferred}"))
    cli = Cli(tmp_path, tmp_path / "oqs.cnf")
    cli.self_signed("server", "P-256")
    with s_server(cli, f"-groups {STANDARD_HYBRID}:{OWN_HYBRID}:X25519") as server:
        for group in (STANDARD_HYBRID, OWN_HYBRID, "X25519"):
            assert "TLSv1.3" in cli.connect(connect(server, f"-groups {group} -brief")).err
            ours = f"encapsulate {group} native" in server.trace()
            assert ours == (group == STANDARD_HYBRID and preferred == "fastec")


@pytest.mark.parametrize("query", ["provider!=fips", "?provider=absent", "fastec.preferred=yes"])
def test_the_preference_survives_a_programs_query_about_providers(tmp_path, stock, trace, query):
    if release() >= (4, 0) and query.startswith("fastec"):
        pytest.skip("libcrypto's own search for the digest leaves an error")
    path = tmp_path / "both.cnf"
    path.write_text(config_text().replace("?provider=fastec", PREFERENCE))
    library = Library(path)
    context = Context(library, c.EVP_PKEY_CTX_new_from_name(library.ctx, "EC", query))
    made = context.generate(group="P-384")
    loaded = library.decode(made.der(private=True), query=query)
    signature = loaded.sign_message(b"message", "SHA384", query=query)
    assert stock.decode(made.der()).verify_message(signature, b"message", "SHA384")
    assert made.provider == loaded.provider == "fastec"
    library.close()
    assert trace() == ["keygen EC secp384r1 native", "sign ECDSA secp384r1 native"]


def test_a_program_that_asks_for_the_default_provider_gets_it(ours, trace):
    key = ours.decode(ours.generate("EC", group="P-384").der(True), query="provider=default")
    trace()
    # Before 3.5 a query does not choose among decoders.
    assert key.provider == "default" or release() < (3, 5)
    assert key.sign_message(b"message", "SHA384", query="provider=default") and trace() == []


@pytest.mark.parametrize(
    "objects",
    [
        f"theirExchange = {ARC}.1\ntheirSignature = {ARC}.4",
        f"theirExchange = An exchange, {ARC}.1\ntheirSignature = A signature, {ARC}.4",
        f"GLS254 = {ARC}.1\nGLS254-SCHNORR = {ARC}.4",
        "GLS254 = 1.3.6.1.4.1.32473.1\nGLS254-SCHNORR = 1.3.6.1.4.1.32473.4",
    ],
    ids=["other names", "long names", "our names", "our names for other OIDs"],
)
def test_our_keys_work_when_the_config_has_named_their_oids(tmp_path, cli, objects):
    path = tmp_path / "named.cnf"
    text = config_text().replace("[init]", "[init]\noid_section = objects")
    path.write_text(f"{text}[objects]\n{objects}\n")
    named = Cli(tmp_path, path)
    for writer, reader in [(cli, named), (named, cli)]:
        writer.self_signed("server", SCHNORR)
        writer("genpkey -algorithm GLS254 -out exchange.key")
        for name in ["server", "exchange"]:
            assert reader(f"pkey -in {name}.key").out == (tmp_path / f"{name}.key").read_bytes()
        verified = reader("verify -check_ss_sig -CAfile server.crt server.crt")
        assert f"verify {SCHNORR} native" in verified.trace
    if release() >= (3, 2):
        with s_server(named) as server:
            assert f"verify {SCHNORR} native" in named(connect(server)).trace
            assert f"sign {SCHNORR} native" in server.trace()


# 0x80 is OPENSSL_INIT_NO_LOAD_CONFIG, which has no effect once the config has been read.
PRIVATE_CONTEXT = b"""
import ctypes, sys
c = ctypes.CDLL(sys.argv[1])
c.OSSL_LIB_CTX_new.restype = ctypes.c_void_p
private = ctypes.c_void_p(c.OSSL_LIB_CTX_new())
c.OSSL_LIB_CTX_load_config(private, sys.argv[2].encode())
c.OPENSSL_init_crypto(ctypes.c_uint64(0x80), None)
print(*(c.OSSL_PROVIDER_available(context, b"fastec") for context in (private, None)))
"""


@pytest.mark.parametrize("own_keys, loaded", [("no", ["1", "0"]), ("yes", ["1", "1"])])
def test_only_own_keys_make_a_private_context_read_the_process_config(
    cli, config, own_keys, loaded
):
    command = f"-I - {LIBCRYPTO} {config(own_keys=own_keys)}"
    assert cli(command, PRIVATE_CONTEXT, sys.executable).text.split() == loaded
