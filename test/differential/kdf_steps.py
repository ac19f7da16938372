"""Steps on contexts of TLS13-KDF: libssl's calls, and others that are a little unlike them."""

from ctypes import create_string_buffer

from harness import version
from harness.libcrypto import FILL, INTEGER, OCTETS, UNSIGNED, UTF8, c, params, pointers

# Early releases read a whole hash's length from a shorter salt, which a context may remember from
# an earlier call. What they then derive depends on the heap, so they meet no longer digest.
READS_PAST_SALTS = version() < (3, 0, 19) or (3, 1) <= version() < (3, 4)
DIGESTS = [("SHA2-256", 32)] if READS_PAST_SALTS else [("SHA2-256", 32), ("SHA2-384", 48)]
OTHER_DIGEST = "SHA224" if READS_PAST_SALTS else "SHA512"

PARAMS = {"size": UNSIGNED, "info": OCTETS, "mode": INTEGER, "digest": UTF8}
CHANGES = [
    *({"mode": mode} for mode in (None, 0, 3, "EXPAND_ONLY", "neither")),
    *({"digest": name} for name in (None, "sha2-256", OTHER_DIGEST, "SHAKE128", "unknown", "", 1)),
    *({"properties": x} for x in ("", "provider=default", "?provider=fastec", "provider=absent")),
    *({name: None} for name in ("key", "salt", "prefix", "label", "data")),
    *({name: bytes(n)} for name in ("key", "salt") for n in (0, 64, 200, 3000)),
    *({name: bytes(n)} for name in ("label", "data") for n in (0, 249, 250, 255, 256)),
    {"label": "text"},
    {"info": b"info"},
    {"unknown": 1},
]


def _call(draw):
    """Parameters, and the length of their hash."""
    digest, size = draw.choice(DIGESTS)
    mode, other = draw.choice([(1, "salt"), (2, "data")])
    values = {"mode": mode, "digest": digest, "key": draw.randbytes(size), other: bytes(size)}
    values |= {"prefix": b"tls13 ", "label": draw.randbytes(7)}
    if draw.random() < 0.4:
        values |= draw.choice(CHANGES)
    if draw.random() < 0.15:
        values = dict(draw.sample(list(values.items()), draw.randrange(3)))
    return params({name: value for name, value in values.items() if value is not None}), size


def _replace(slot, context):
    c.EVP_KDF_CTX_free(slot.pointer)
    slot.pointer = context


def begin(s, draw, slot=None):
    slot, method = (
        slot or draw.choice(s.contexts),
        s.new("EVP_KDF_fetch", s.libctx, s.type, s.query(draw)),
    )
    s.note_provider(pointers.EVP_KDF_get0_provider(method))
    _replace(slot, s.new("EVP_KDF_CTX_new", method))
    c.EVP_KDF_free(method)
    return slot


def start(s, draw):
    for slot in s.contexts:
        begin(s, draw, slot)


def derive(s, draw, slot=None):
    array, size = _call(draw)
    length = size if draw.random() < 0.8 else draw.choice([0, 1, 100, 255 * size, 255 * size + 1])
    out, slot = create_string_buffer(FILL * (length + 64)), slot or draw.choice(s.contexts)
    if s.call("EVP_KDF_derive", slot.pointer, out, length, array) > 0:
        s.note("derived", out.raw)


def begin_and_derive(s, draw):
    derive(s, draw, begin(s, draw))


def set_params(s, draw):
    s.call("EVP_KDF_CTX_set_params", draw.choice(s.contexts).pointer, _call(draw)[0])


def examine(s, draw):
    context = draw.choice(s.contexts).pointer
    s.ask(draw, "EVP_KDF_CTX_get_params", context, PARAMS)
    s.note_list("EVP_KDF_CTX_gettable_params", context)
    s.note_list("EVP_KDF_CTX_settable_params", context)


def copy(s, draw):
    if context := s.new("EVP_KDF_CTX_dup", draw.choice(s.contexts).pointer):
        _replace(draw.choice(s.contexts), context)


def reset(s, draw):
    c.EVP_KDF_CTX_reset(draw.choice(s.contexts).pointer)


STEPS = [begin_and_derive] * 4 + [derive] * 3 + [begin, set_params, examine, copy, reset]
