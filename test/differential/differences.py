"""The differences from stock that we mean. The manual lists the same ones, by the same titles."""

import re
from typing import Callable, NamedTuple

from harness import STANDARD_HYBRID, release
from host import HOSTS


class Difference(NamedTuple):
    covers: Callable  # a Mismatch
    lasts: Callable = lambda mismatch: True  # whether the sides' objects may differ from then on


def refused(mismatch, words):
    """Whether fastec's call failed, with an error that has these words."""
    _, result, error = mismatch.ours
    return error is not None and words in error.text and result <= 0


def changed_key(m):
    return HOSTS[m.host].mixes_providers and (
        refused(m, "a key cannot change") or "resumed after a change" in m.facts
    )


def other_providers_key(m):
    name, result, _ = m.ours
    if name == "calls of the device":  # the default provider holds DSA's public keys from files
        return m.kind == "DSA" and m.stock[1] == []
    if m.kind == STANDARD_HYBRID and "parameters" in name:
        return HOSTS[m.host].mixes_providers and result in (0, -2) and (result or m.ours[2])
    begins = re.search("[Ii]nit|set_peer|_eq|_check", name)
    mixes = HOSTS[m.host].mixes_providers or loses_methods(m)
    return mixes and (begins or m.stock[2] is not None) and result <= 0 and m.ours[2] is not None


def loses_methods(m):
    return release() >= (4, 0) and "legacy key" in m.facts


def own_method(m):
    return loses_methods(m) and (refused(m, "accelerate") or m.stock[0] == "calls of the device")


def would_crash(m):
    if m.kind == "DSA":
        return m.stock[1] in (0, -1) and refused(m, "no public half")
    return refused(m, "public key given") or refused(m, "in the secure heap")


def nonce_type(m):
    if m.stock[0] == "parameters":
        return ("nonce-type", 2) in m.ours[1] and ("nonce-type", 2) not in m.stock[1]
    if release() < (3, 2) or m.kind == "DSA":
        return "nonce-type" in m.facts and (
            m.stock[0] in ("nonce-type", "RFC 6979") or refused(m, "nonce-type")
        )
    return False


DIFFERENCES = {
    "A changed key": Difference(changed_key),
    "A key that another provider holds": Difference(other_providers_key),
    "Ed25519 with a foreign public half": Difference(
        lambda m: m.kind == "ED25519" and refused(m, "a public half that is not its own")
    ),
    "A key with its own method, on OpenSSL 4": Difference(own_method),
    "Deterministic nonces": Difference(nonce_type, lambda m: m.stock[2] != m.ours[2]),
    "The point at infinity": Difference(
        lambda m: (
            "infinity" in m.facts and m.stock[:2] == ("EVP_PKEY_verify", -1) and m.ours[1] == 0
        ),
        lambda m: False,
    ),
    "Calls that can crash the default provider": Difference(would_crash),
}
