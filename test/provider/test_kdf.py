"""TLS13-KDF, against RFC 8446's definitions in Python and against stock."""

import hashlib
import hmac
import re
import subprocess
from pathlib import Path

import pytest
from harness import BUILD, PREFIX, ROUNDS, STANDARD_HYBRID, since
from harness.hosts import run
from harness.inputs import generator
from harness.libcrypto import c, check
from servers import traced

EXTRACT, EXPAND = 1, 2
NATIVE, FORWARDED = "derive TLS13-KDF native", "derive TLS13-KDF forwarded"
USUAL = {"mode": EXPAND, "digest": "SHA256", "key": bytes(32), "prefix": b"tls13 ", "label": b"key"}
MOCK = str(BUILD / "test/lib/support/mock_fips.so")


def expand_label(digest, secret, label, context, length):
    info = length.to_bytes(2, "big") + b"".join(bytes([len(x)]) + x for x in (label, context))
    blocks = [b""]
    while sum(map(len, blocks)) < length:
        blocks.append(hmac.digest(secret, blocks[-1] + info + bytes([len(blocks)]), digest))
    return b"".join(blocks)[:length]


def model(length, mode, digest, prefix, label, key=None, salt=None, data=b""):
    if mode == EXPAND:
        return expand_label(digest, key, prefix + label, data, length)
    nothing = hashlib.new(digest).digest()
    salt = expand_label(digest, salt, prefix + label, nothing, length) if salt else bytes(length)
    return hmac.digest(salt, key or bytes(length), digest)


def random_call(rng):
    digest, size = rng.choice([("SHA256", 32), ("SHA384", 48)])
    prefix = rng.choice([b"tls13 ", b"dtls13"])
    label = rng.randbytes(rng.choice([1, 249, rng.randrange(1, 250)]))
    values = {"digest": digest, "prefix": prefix, "label": label}
    if rng.random() < 0.4:
        optional = {"key": rng.choice([1, 32, 64, 1024]), "salt": size}
        length, values["mode"] = size, EXTRACT
    else:
        optional = {"data": rng.choice([1, 255, rng.randrange(1, 256)])}
        length = rng.choice([1, 12, size, size + 1, 255 * size, rng.randrange(1, 300)])
        values |= {"mode": EXPAND, "key": rng.randbytes(size)}
    values |= {name: rng.randbytes(n) for name, n in optional.items() if rng.random() < 0.7}
    return length, dict(rng.sample(list(values.items()), len(values)))


def test_random_calls(ours, stock, trace):
    rng = generator("kdf")
    for _ in range(300 * ROUNDS):
        length, values = random_call(rng)
        derived = ours.kdf().derive(length, **values)
        assert derived == model(length, **values) == stock.kdf().derive(length, **values), values
        assert trace() == [NATIVE]


@pytest.mark.parametrize(
    "change", [{"digest": "SHA512"}, {"key": bytes(31)}, {"data": b""}, {"mode": "EXPAND_ONLY"}]
)
def test_another_call_is_forwarded(ours, stock, trace, change):
    values = USUAL | change
    assert ours.kdf().derive(16, **values) == stock.kdf().derive(16, **values)
    assert trace() == [FORWARDED]


def test_a_context_remembers_the_call_that_we_served(ours, trace):
    context = ours.kdf()
    context.derive(16, **USUAL)
    assert context.derive(12, label=b"iv") == model(12, **USUAL | {"label": b"iv"})
    assert trace() == [NATIVE, FORWARDED]
    c.EVP_KDF_CTX_reset(context.pointer)
    assert context.derive(16, **USUAL) == model(16, **USUAL) and trace() == [NATIVE]


def test_the_programs_provider_of_digests_is_obeyed(ours, trace):
    ours.load(MOCK)
    assert ours.kdf().derive(16, **USUAL, properties="provider=default") == model(16, **USUAL)
    assert ours.kdf().derive(16, **USUAL, properties="provider=fips") == model(16, **USUAL)
    assert trace() == [NATIVE, FORWARDED]

    # A preference that changes after our first use.
    check(c.EVP_set_default_properties(ours.ctx, "?provider=fips"))
    assert ours.kdf("provider=fastec").derive(16, **USUAL) == model(16, **USUAL)
    assert trace() == [FORWARDED]


def test_it_does_nothing_under_fips(ours, trace):
    ours.load(MOCK)
    check(c.EVP_default_properties_enable_fips(ours.ctx, 1))
    assert ours.kdf().derive(16, **USUAL) == model(16, **USUAL) and trace() == []


@pytest.mark.parametrize("accelerate, lines", [("tls13-kdf", [NATIVE]), ("X25519", [])])
def test_it_obeys_accelerate(library, trace, accelerate, lines):
    assert library(accelerate=accelerate).kdf().derive(16, **USUAL) == model(16, **USUAL)
    assert trace() == lines


@pytest.mark.parametrize("end", ["client", "server"])
@pytest.mark.parametrize("suite", ["TLS_AES_128_GCM_SHA256", "TLS_AES_256_GCM_SHA384"])
def test_every_stage_of_tls_with_a_stock_peer(suite, end):
    log = run(BUILD / "test/host/host_schedule", "trace = yes", suite, end).stderr
    *stages, _ = re.split("^done: .*$", log, flags=re.MULTILINE)
    assert len(stages) == 5 and FORWARDED not in log and all(NATIVE in each for each in stages)


@since(3, 5)
def test_quic_with_a_stock_peer(tmp_path, config, stock_cli):
    flags = [f"-I{PREFIX}/include", f"-L{PREFIX}/lib"] if PREFIX else []
    source = Path(__file__).with_name("quic.c")
    subprocess.run(["cc", source, *flags, "-lssl", "-lcrypto"], cwd=tmp_path, check=True)
    stock_cli.self_signed("server", "P-256")
    configs = [config(own_keys="no"), tmp_path / "stock.cnf"]
    for verb in ("decapsulate", "encapsulate"):
        done = run(tmp_path / "a.out", *configs, tmp_path / "server.crt", tmp_path / "server.key")
        assert done.stdout == f"{STANDARD_HYBRID}\n" and FORWARDED not in done.stderr
        assert {NATIVE, f"{verb} {STANDARD_HYBRID} native"} <= set(
            traced(done.stderr, with_kdf=True)
        )
        configs.reverse()
