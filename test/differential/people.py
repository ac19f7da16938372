"""Key pairs that both sides of a comparison know, with their files and signatures."""

import hashlib
import random

import ec_files
from harness import KDF, STANDARD_HYBRID, der, release
from harness.libcrypto import KEYPAIR, PARAMETERS, UNSIGNED, outcome
from models import dsa, mlkem

MESSAGE = b"a message"
DIGESTS = ["SHA256", "SHA384", "SHA512", "SHA1", "SHA224", "SHA3-256"]


def key_type(kind):
    """A kind is a key type, or for EC a curve."""
    return kind if kind in ("DSA", "X25519", "ED25519", STANDARD_HYBRID, KDF) else "EC"


def digest_of(name, data=MESSAGE):
    return hashlib.new(name.lower().replace("-", "_"), data).digest()


def _key(stock, kind, draw):
    if kind == "DSA":
        return stock.key("DSA", **dsa.domain(1024, 160).key(draw.getrandbits(159) | 1 << 158))
    if key_type(kind) != "EC":
        return stock.key(kind, priv=draw.randbytes(32))
    order = stock.parameters("EC", group=kind).get("order", UNSIGNED)
    scalar = draw.randrange(order // 2, order).to_bytes(dsa.length(order), "big")
    return stock.decode(ec_files.sec1(scalar, ec_files.curve_oid(kind)))


class Person:
    """Plain data, made by the default provider."""

    def __init__(self, stock, kind, seed):
        first = _key(stock, kind, random.Random(seed))
        self.values = values = first.export()
        values.pop("include-public", None)
        key = stock.key(key_type(kind), **values)
        self.order = values.get("q") or key.get("order", UNSIGNED) or 1
        self.files = {
            "pkcs8": key.encode(KEYPAIR, "DER", "PrivateKeyInfo"),
            "spki": key.der(),
        }
        self.odd_files = []
        self.point = self.compressed = values["pub"] if kind != "DSA" else b"\4"
        self.signatures, self.deterministic, self.encapsulated = {}, set(), bytes(32)
        if kind == "ED25519":
            self.signatures[None] = key.sign_message(MESSAGE)
        elif kind != "X25519":
            self._add_dss(key)
        if key_type(kind) == "EC":
            compressed = key.copy().set(point_format="compressed")
            self.compressed = compressed.export()["pub"]
            odd = [first, compressed, key.copy().set(encoding="explicit")]
            self.odd_files = [each.encode(KEYPAIR, "DER", "PrivateKeyInfo") for each in odd]
        if release() >= (3, 2):
            made = outcome(lambda: key.encapsulate(operation="DHKEM", ikme=bytes(66))[0])
            self.encapsulated = made if isinstance(made, bytes) else self.encapsulated

    def _add_dss(self, key):
        self.files["sec1"] = key.encode(KEYPAIR, "DER", "type-specific")
        self.files["parameters"] = key.encode(PARAMETERS, "DER", "type-specific")
        for name in DIGESTS:
            self.signatures[name] = key.sign(digest_of(name))
            if release() >= (3, 2):
                self.deterministic.add(key.sign(digest_of(name), digest=name, nonce_type=1))

    @property
    def secrets(self):
        """The private half as it may lie in memory."""
        private = self.values["priv"]
        if isinstance(private, bytes):
            return [private]
        return [private.to_bytes(dsa.length(private), order) for order in ("big", "little")]

    def cancelling(self):
        """An ECDSA signature and a digest whose check ends at the point at infinity."""
        order = self.order
        shift = -order.bit_length() % 8
        digest = (-self.values["priv"] % order << shift).to_bytes(dsa.length(order), "big")
        return der.signature(1, 1), digest


class HybridPerson:
    def __init__(self, stock, seed):
        draw = random.Random(seed)
        _, private = mlkem.generate(draw.randbytes(32), draw.randbytes(32))
        key = stock.key(STANDARD_HYBRID, priv=private + draw.randbytes(32))
        self.values, self.order = key.export(), 1
        self.point = self.values["pub"]
        self.compressed = self.point[:-32] + bytes(32)  # of small order
        self.encapsulated, _ = key.encapsulate()
        self.secrets = [self.values["priv"][at : at + 32] for at in (2368, 2400)]


def two_people(stock, kind, seed):
    seeds = [f"{seed} {kind} {number}" for number in range(2) if kind != KDF]
    return [
        HybridPerson(stock, x) if kind == STANDARD_HYBRID else Person(stock, kind, x) for x in seeds
    ]
