"""Steps that sign, verify, derive and encapsulate, on contexts that outlive them."""

import dataclasses
from ctypes import byref, c_size_t, c_void_p, create_string_buffer, string_at

from harness import STANDARD_HYBRID, der, release, version
from harness.libcrypto import INTEGER, OCTETS, UNSIGNED, UTF8, c, params, pointers
from key_steps import spoilt
from people import DIGESTS, MESSAGE, digest_of
from session import Slot

FINALISE = 0x200  # EVP_MD_CTX_FLAG_FINALISE
# Stock does, if a context that has been given a signature is then copied.
FREES_SIGNATURES_TWICE = release() == (3, 4)
# Before these releases, stock's copy of a context reads its algorithm-id from the original.
COPIES_OWN_THEIR_ID = version() >= (3, 4) or (3, 0, 19) <= version() < (3, 1)
HASHES = ["SHA1", *(f"SHA{family}-{n}" for family in "23" for n in (224, 256, 384, 512))]
COMPOSITES = {
    "EC": ["ECDSA", *(f"ECDSA-{name}" for name in HASHES)],
    "DSA": ["DSA", *(f"DSA-{name}" for name in HASHES)],
    "ED25519": ["ED25519", "ED25519ph", "ED25519ctx"],
}
SETTINGS = {
    "signature": [
        *({"digest": name} for name in [*DIGESTS, "sha2-256", "MD5", "SHAKE256", "unknown", ""]),
        {"digest": "SHA256", "properties": "provider=default"},
        {"digest": "SHA256", "properties": "provider=absent"},
        {"digest": "SHA256", "nonce_type": 1},
        *({"nonce_type": value} for value in (0, 1, 1, 2, "one")),
        *({"digest_size": size} for size in (0, 20, 32)),
        *({"instance": name} for name in ("Ed25519", "Ed25519ph", "Ed25519ctx", "Ed448")),
        {"instance": "Ed25519ctx", "context_string": b"context"},
        {"context_string": b"context"},
        {"digest": 1},
    ],
    "exchange": [
        *({"ecdh_cofactor_mode": mode} for mode in (-1, 0, 1, 2)),
        {"kdf_type": "X963KDF", "kdf_digest": "SHA256", "kdf_outlen": 16},
        {"kdf_type": "X963KDF", "kdf_digest": "SHA1", "kdf_outlen": 40, "kdf_ukm": b"ukm"},
        {"kdf_type": ""},
        {"kdf_digest": "unknown"},
    ],
    "kem": [{"operation": "DHKEM"}, {"operation": "unknown"}, {"ikme": b"short"}],
}
PARAMS = {
    **dict.fromkeys(["digest", "kdf-type", "kdf-digest", "unknown"], UTF8),
    **dict.fromkeys(["digest-size", "nonce-type", "kdf-outlen"], UNSIGNED),
    "algorithm-id": OCTETS,
    "ecdh-cofactor-mode": INTEGER,
}


def operations(key_type):
    """Those that the type has, each with the algorithm that a program names for it, if any."""
    if key_type == STANDARD_HYBRID:
        return [("encapsulate", None), ("decapsulate", None)]
    found = []
    if key_type != "X25519":
        found += [("sign", None), ("verify", None)]
    if key_type in ("EC", "X25519"):
        found += [("derive", None)]
        if release() >= (3, 2):
            found += [(f"{a}{b}capsulate", None) for a in ("", "auth_") for b in ("en", "de")]
    if release() >= (3, 4):
        names = ["sign", "verify", "sign_message", "verify_message"]
        found += [(name, each) for each in COMPOSITES.get(key_type, []) for name in names]
    return found


def _settings(s, draw, operation):
    family = "exchange" if operation == "derive" else "kem" if "caps" in operation else "signature"
    values = draw.choice([*SETTINGS[family], {"unknown": 1}])
    s.facts.update(name.replace("_", "-") for name in values)
    return values


def _first_settings(s, draw, operation):
    if "caps" in operation:
        return params({"operation": "DHKEM", "ikme": bytes(66)})
    return params(_settings(s, draw, operation)) if draw.random() < 0.15 else None


def _init(s, draw, slot, operation, algorithm):
    context, settings = slot.pointer, _first_settings(s, draw, operation)
    slot.operation, slot.fed, slot.changes = operation, b"", s.changes
    slot.digest = algorithm and algorithm.partition("-")[2].replace("SHA2-", "SHA")
    if algorithm:
        method = s.new("EVP_SIGNATURE_fetch", s.libctx, algorithm, s.query(draw))
        suffix = "init" if "message" in operation else "init_ex2"
        ok = method and s.call(f"EVP_PKEY_{operation}_{suffix}", context, method, settings)
        c.EVP_SIGNATURE_free(method)
    elif operation.startswith("auth"):
        ok = s.call(f"EVP_PKEY_{operation}_init", context, draw.choice(s.keys), settings)
    else:
        suffix = "init" if "caps" in operation else "init_ex"
        ok = s.call(f"EVP_PKEY_{operation}_{suffix}", context, settings)
    if not ok or ok < 0:
        c.EVP_PKEY_CTX_free(context)
        slot.pointer = None
        return
    s.note_provider(pointers.EVP_PKEY_CTX_get0_provider(context))
    if operation == "derive" and draw.random() < 0.95:
        set_peer(s, draw, slot)


def _any_operation(s, draw):
    choices = operations(s.type)
    usual = [choice for choice in choices if choice[1] is None][:3]
    odd = [("sign", None), ("derive", None)]
    return draw.choice(draw.choices([usual, choices, odd], [12, 7, 1])[0])


def begin(s, draw, choice=None):
    slot = s.contexts[0] if choice else draw.choice(s.contexts)
    c.EVP_PKEY_CTX_free(slot.pointer)
    slot.pointer = s.new("EVP_PKEY_CTX_new_from_pkey", s.libctx, draw.choice(s.keys), s.query(draw))
    if slot.pointer:
        _init(s, draw, slot, *(choice or _any_operation(s, draw)))
    return slot


def _on_context(step):
    """Gives the step a context that has begun, if there is one."""

    def run(s, draw, slot=None, **choices):
        slot = slot or draw.choice(s.contexts)
        if slot.pointer:
            s.resume(slot)
            step(s, draw, slot, **choices)

    run.__name__ = step.__name__
    return run


@_on_context
def begin_again(s, draw, slot):
    _init(s, draw, slot, *_any_operation(s, draw))


@_on_context
def set_peer(s, draw, slot):
    # With a peer that has no point, OpenSSL 3.0.2 derives whatever was in memory.
    validate = draw.randrange(2) or version() < (3, 0, 8)
    s.call("EVP_PKEY_derive_set_peer_ex", slot.pointer, draw.choice(s.keys), int(validate))


@_on_context
def copy_context(s, draw, slot):
    if slot.operation == "verify_message" and slot.fed and FREES_SIGNATURES_TWICE:
        return
    if copy := s.new("EVP_PKEY_CTX_dup", slot.pointer):
        s.facts.add("copied context")
        target = draw.choice(s.contexts)
        c.EVP_PKEY_CTX_free(target.pointer)
        vars(target).update(vars(slot), pointer=copy)


@_on_context
def set_context_params(s, draw, slot):
    s.call("EVP_PKEY_CTX_set_params", slot.pointer, params(_settings(s, draw, slot.operation)))


@_on_context
def get_context_params(s, draw, slot):
    names = dict(PARAMS)
    if "copied context" in s.facts and not COPIES_OWN_THEIR_ID:
        del names["algorithm-id"]
    s.ask(draw, "EVP_PKEY_CTX_get_params", slot.pointer, names)


@_on_context
def list_context_params(s, draw, slot):
    s.note_list("EVP_PKEY_CTX_gettable_params", slot.pointer)
    s.note_list("EVP_PKEY_CTX_settable_params", slot.pointer)


def _signature(s, draw, digest):
    """Mostly a valid one of someone's."""
    person = draw.choice(s.people)
    known = person.signatures
    valid = known.get(digest) or known.get("SHA256") or known.get(None) or bytes(64)
    order = person.order
    odd = [spoilt(draw, valid), b"", der.signature(0, 1), der.signature(1, order), valid + b"\0"]
    signature = draw.choice(odd) if draw.random() < 0.25 else valid
    return signature, len(signature)


def _note_signature(s, signature, digests):
    """ECDSA's and DSA's are mostly random, so what counts is who signed which of these digests."""
    if signature is None or s.type == "ED25519":
        s.note("signature", signature)
        return
    s.note("signer and digest", s.judges.find_signer(signature, digests))
    s.note("RFC 6979", any(signature in person.deterministic for person in s.people))


def _digests(slot):
    return (digest_of(name, slot.fed) for name in sorted(DIGESTS, key=slot.digest.__ne__))


def _use_on_message(s, draw, slot, streamed):
    context, signs = slot.pointer, slot.operation == "sign_message"
    slot.fed, slot.digest = slot.fed + MESSAGE, slot.digest or "SHA256"
    if streamed:
        s.call(f"EVP_PKEY_{slot.operation}_update", context, MESSAGE, len(MESSAGE))
    if signs:
        name, after = ("sign_message_final", ()) if streamed else ("sign", (MESSAGE, len(MESSAGE)))
        _note_signature(s, s.output(draw, f"EVP_PKEY_{name}", [context], after), _digests(slot))
    elif streamed:
        s.call("EVP_PKEY_CTX_set_signature", context, *_signature(s, draw, slot.digest))
        s.call("EVP_PKEY_verify_message_final", context)
    else:
        s.call("EVP_PKEY_verify", context, *_signature(s, draw, slot.digest), MESSAGE, len(MESSAGE))


def _use_on_digest(s, draw, slot):
    name = slot.digest if slot.digest in DIGESTS else draw.choice(["SHA256", "SHA256", *DIGESTS])
    digest = digest_of(name) if draw.random() < 0.9 else bytes(draw.choice([0, 1, 100]))
    if slot.operation == "sign":
        signature = s.output(draw, "EVP_PKEY_sign", [slot.pointer], (digest, len(digest)))
        _note_signature(s, signature, [digest])
    elif s.type == "EC" and draw.random() < 0.1:
        signature, digest = draw.choice(s.people).cancelling()
        s.facts.add("infinity")
        s.call("EVP_PKEY_verify", slot.pointer, signature, len(signature), digest, len(digest))
    else:
        s.call("EVP_PKEY_verify", slot.pointer, *_signature(s, draw, name), digest, len(digest))


def _derive_key_object(s, slot):
    data, length = c_void_p(), c_size_t()
    if key := s.new("EVP_PKEY_derive_SKEY", slot.pointer, None, "GENERIC-SECRET", None, 16, None):
        c.EVP_SKEY_get0_raw_key(key, byref(data), byref(length))
        s.note("secret", string_at(data, length.value))
        c.EVP_SKEY_free(key)


@_on_context
def use(s, draw, slot, streamed=None):
    if "message" in slot.operation:
        _use_on_message(s, draw, slot, draw.random() < 0.5 if streamed is None else streamed)
    elif slot.operation in ("sign", "verify"):
        _use_on_digest(s, draw, slot)
    elif slot.operation == "derive" and release() >= (3, 6) and draw.random() < 0.1:
        _derive_key_object(s, slot)
    elif slot.operation == "derive":
        s.note("secret", s.output(draw, "EVP_PKEY_derive", [slot.pointer]))
    elif slot.operation.endswith("encapsulate"):
        secret = create_string_buffer(64)
        after = (secret, byref(c_size_t(64)))
        s.note("sent", (s.output(draw, "EVP_PKEY_encapsulate", [slot.pointer], after), secret.raw))
    else:
        sent = draw.choice(s.people).encapsulated
        s.note("secret", s.output(draw, "EVP_PKEY_decapsulate", [slot.pointer], (sent, len(sent))))


def begin_and_use(s, draw):
    use(s, draw, begin(s, draw))


def _init_hash(s, draw, slot, key):
    operation = slot.operation if key is None else draw.choice(["Sign", "Verify"])
    usual = [None] if s.type == "ED25519" else [None, "SHA256", "SHA256", *DIGESTS]
    digest = draw.choice(usual if draw.random() < 0.9 else ["SHA256", "MD5", "unknown", ""])
    arguments = (digest, s.libctx, s.query(draw), key, _first_settings(s, draw, "sign"))
    slot.operation, slot.fed = operation, b""
    slot.changes = slot.changes if key is None else s.changes
    slot.digest = digest or (slot.digest if key is None else "SHA256")
    if s.call(f"EVP_Digest{operation}Init_ex", slot.pointer, None, *arguments) > 0:
        s.note_provider(pointers.EVP_PKEY_CTX_get0_provider(_inner(slot).pointer))
    else:
        c.EVP_MD_CTX_free(slot.pointer)
        slot.pointer = None


def _inner(slot):
    return Slot(pointers.EVP_MD_CTX_get_pkey_ctx(slot.pointer), "sign")


def begin_hash(s, draw):
    slot = draw.choice(s.hashes)
    c.EVP_MD_CTX_free(slot.pointer)
    slot.pointer = pointers.EVP_MD_CTX_new()
    c.EVP_MD_CTX_set_flags(
        slot.pointer, draw.choice([0, 0, 0 if FREES_SIGNATURES_TWICE else FINALISE])
    )
    _init_hash(s, draw, slot, draw.choice(s.keys))
    return slot


def _on_hash(step):
    on_context = _on_context(step)

    def run(s, draw, slot=None):
        on_context(s, draw, slot or draw.choice(s.hashes))

    run.__name__ = step.__name__
    return run


@_on_hash
def begin_hash_again(s, draw, slot):
    _init_hash(s, draw, slot, None)


@_on_hash
def copy_hash(s, draw, slot):
    copy = pointers.EVP_MD_CTX_new()
    if s.call("EVP_MD_CTX_copy_ex", copy, slot.pointer) > 0:
        index = draw.randrange(len(s.hashes))
        c.EVP_MD_CTX_free(s.hashes[index].pointer)
        s.hashes[index] = dataclasses.replace(slot, pointer=copy)


@_on_hash
def configure_hash(s, draw, slot):
    s.note_list("EVP_MD_CTX_gettable_params", slot.pointer)
    s.note_list("EVP_MD_CTX_settable_params", slot.pointer)
    s.ask(draw, "EVP_MD_CTX_get_params", slot.pointer, {"micalg": UTF8, "size": UNSIGNED})
    s.call("EVP_MD_CTX_set_params", slot.pointer, params({"unknown": 1}))


@_on_hash
def configure_signature(s, draw, slot):
    step = draw.choice([set_context_params, set_context_params, get_context_params])
    draw.choice([step, step, step, list_context_params])(s, draw, _inner(slot))


@_on_hash
def finish_hash(s, draw, slot):
    name, streamed = f"EVP_Digest{slot.operation}", s.type != "ED25519" and draw.random() < 0.5
    message = (MESSAGE, len(MESSAGE))
    if streamed or draw.random() < 0.05:
        slot.fed += MESSAGE * (s.call(f"{name}Update", slot.pointer, *message) > 0)
    if streamed:
        name, message = f"{name}Final", ()
    else:
        slot.fed += MESSAGE
    if slot.operation == "Sign":
        _note_signature(s, s.output(draw, name, [slot.pointer], message), _digests(slot))
    else:
        s.call(name, slot.pointer, *_signature(s, draw, slot.digest), *message)


def begin_and_finish_hash(s, draw):
    finish_hash(s, draw, begin_hash(s, draw))


STEPS = [begin, begin_and_use, begin_and_use, begin_and_use, use, use, use, begin_again, set_peer]
STEPS += [copy_context, set_context_params, set_context_params, get_context_params]
STEPS += [list_context_params]
HASH_STEPS = [begin_hash, begin_and_finish_hash, begin_and_finish_hash, finish_hash, finish_hash]
HASH_STEPS += [
    begin_hash_again,
    copy_hash,
    configure_hash,
    configure_signature,
    configure_signature,
]
