"""GLS254MLKEM768, taken apart with the default provider's ML-KEM."""

import pytest
from harness import HYBRID, release, since, vectors
from harness.libcrypto import PUBLIC_KEY, Refused

MLKEM = "ML-KEM-768"
BAD_POINTS = [bytes.fromhex(x) for x in vectors("GLS254")["refused_public_keys"].values()]


def test_it_is_offered_exactly_from_3_5(cli):
    assert (HYBRID in cli("list -kem-algorithms -key-managers").text) == (release() >= (3, 5))


@since(3, 5)
def test_as_the_server(ours, stock):
    mlkem, curve = stock.generate(MLKEM), ours.generate("GLS254")
    client = ours.parameters(HYBRID).set(encoded_pub_key=mlkem.get("pub") + curve.get("pub"))
    share, secret = client.encapsulate()
    server_curve = ours.key("GLS254", PUBLIC_KEY, pub=share[1088:])
    assert len(share) == 1120
    assert secret == mlkem.decapsulate(share[:1088]) + curve.derive(server_curve)


@since(3, 5)
def test_as_the_client(ours, stock):
    client, curve = ours.generate(HYBRID), ours.generate("GLS254")
    share = client.get("encoded-pub-key")
    ciphertext, first = stock.key(MLKEM, PUBLIC_KEY, pub=share[:1184]).encapsulate()
    second = curve.derive(ours.key("GLS254", PUBLIC_KEY, pub=share[1184:]))
    assert len(share) == 1216
    assert client.copy().decapsulate(ciphertext + curve.get("pub")) == first + second
    assert client.equals(ours.parameters(HYBRID).set(encoded_pub_key=share))
    assert not client.equals(ours.generate(HYBRID))


@since(3, 5)
def test_a_bad_half_fails_the_whole(ours):
    client = ours.generate(HYBRID)
    share, (reply, _) = client.get("encoded-pub-key"), client.encapsulate()
    with pytest.raises(Refused, match="ML-KEM-768 half is refused"):
        ours.parameters(HYBRID).set(encoded_pub_key=b"\xff\xff" + share[2:])
    for point in BAD_POINTS:
        with pytest.raises(Refused, match="GLS254"):
            ours.parameters(HYBRID).set(encoded_pub_key=share[:1184] + point)
        with pytest.raises(Refused, match="GLS254"):
            client.decapsulate(reply[:1088] + point)
    with pytest.raises(Refused, match="lacks a needed half"):
        ours.parameters(HYBRID).set(encoded_pub_key=share).decapsulate(reply)


@since(3, 5)
def test_the_private_half_cannot_leave(ours):
    key = ours.generate(HYBRID)
    assert key.get("priv") is None
    for call in (key.export, lambda: key.der(private=True)):
        with pytest.raises(Refused):
            call()
