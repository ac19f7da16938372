"""An EC_KEY or a DSA whose private half is inside a device, behind a method of its own."""

import pytest
from devices import Device
from harness import release, version
from harness.libcrypto import Key, Library, Refused, c, check, pointers
from people import Person, key_type


@pytest.fixture(params=["prime256v1", "secp224r1", "DSA"])
def kind(request):
    if request.param == "DSA" and version() < (3, 0, 8):
        pytest.skip("stock cannot sign with such a key")
    return request.param


@pytest.fixture
def in_default_context(config, kind):
    """Such a key belongs to the default library context, so ours takes its place."""
    made = []

    def enter(**options):
        made.append(library := Library(config(**options)))
        made.append(pointers.OSSL_LIB_CTX_set0_default(library.ctx))
        return library

    yield enter
    library, usual = made
    library.close(kept=1)
    pointers.OSSL_LIB_CTX_set0_default(usual)
    library.close()


def keys(library, stock, kind, device, public=True):
    """The real key, and legacy ones with its own numbers and with a placeholder."""
    real = library.key(key_type(kind), **Person(stock, kind, "device").values)
    name = "DSA" if kind == "DSA" else "EC_KEY"
    inner = check(getattr(pointers, f"EVP_PKEY_get1_{name}")(real))
    legacy = [Key(library, c.EVP_PKEY_new()) for _ in range(2)]
    for key, each in zip(legacy, [inner, device.hide(name, inner, public)]):
        check(getattr(c, f"EVP_PKEY_set1_{name}")(key, each))
    return real, *legacy


DEVICE = Device()


def assert_works(key, real):
    assert real.verify(key.sign(bytes(20)), bytes(20))
    assert c.EVP_PKEY_is_a(real, "DSA") or key.derive(real) == real.derive(real)


@pytest.mark.parametrize("public", [True, False], ids=["pair", "private"])
def test_the_device_is_used_or_the_error_names_the_way_out(in_default_context, stock, kind, public):
    real, plain, hidden = keys(in_default_context(), stock, kind, DEVICE, public)
    assert_works(plain, real)
    if release() < (4, 0):
        assert_works(hidden, real)
        return
    with pytest.raises(Refused, match="accelerate"):
        hidden.sign(bytes(20))
    if kind != "DSA":
        with pytest.raises(Refused, match="list no curve in fastec's option accelerate"):
            hidden.derive(real)


def test_the_way_out(in_default_context, stock, kind):
    real, _, hidden = keys(in_default_context(accelerate="X25519,ED25519"), stock, kind, DEVICE)
    assert_works(hidden, real)
