"""Steps on X25519MLKEM768, which has no key files and whose only operation is its KEM."""

from ctypes import byref, c_size_t, c_void_p, create_string_buffer

import key_steps as keys
import operation_steps as ops
from harness import release
from harness.libcrypto import KEYPAIR, c, params


def start(s, draw):
    for index in range(len(s.keys)):
        context, key = (
            s.new("EVP_PKEY_CTX_new_from_name", s.libctx, s.type, s.query(draw)),
            c_void_p(),
        )
        values = params(s.people[index % len(s.people)].values)
        s.call("EVP_PKEY_fromdata_init", context)
        s.call("EVP_PKEY_fromdata", context, byref(key), KEYPAIR, values)
        c.EVP_PKEY_CTX_free(context)
        s.keys[index] = key.value


def import_spoilt(s, draw):
    """Each part of a private key has a check of its own."""
    context, key = s.new("EVP_PKEY_CTX_new_from_name", s.libctx, s.type, s.query(draw)), c_void_p()
    first, second = (person.values["priv"] for person in s.people)
    at = draw.choice([0, 1152, 2304, 2336, 2368, 2400])
    private = draw.choice([first[:at] + second[at:], first[:at] + b"\xff\xff" + first[at + 2 :]])
    s.call("EVP_PKEY_fromdata_init", context)
    s.call("EVP_PKEY_fromdata", context, byref(key), KEYPAIR, params({"priv": private}))
    c.EVP_PKEY_CTX_free(context)
    s.keep(draw, key.value)


def _size(draw, needed):
    return draw.choice([c_size_t(needed)] * 6 + [c_size_t(needed + 9), c_size_t(needed - 1), None])


def _buffer(draw, length):
    return create_string_buffer(length + 9) if draw.random() < 0.85 else None


def _pointer(size):
    return None if size is None else byref(size)


def _encapsulate(s, draw, context):
    """The result is random, so what counts is whose key gets the same secret from it."""
    sent, secret = _buffer(draw, 1120), _buffer(draw, 64)
    sizes = [_size(draw, 1120), _size(draw, 64)]
    arguments = (sent, _pointer(sizes[0]), secret, _pointer(sizes[1]))
    if s.call("EVP_PKEY_encapsulate", context, *arguments) > 0 and sent:
        opened = [key.decapsulate(sent.raw[:1120]) for key in s.judges.private_keys]
        s.note(
            "recipient", [(x[:32] == secret.raw[:32], x[32:] == secret.raw[32:64]) for x in opened]
        )
    s.note("lengths", [size and size.value for size in sizes])


def _decapsulate(s, draw, context):
    sent = draw.choice(s.people).encapsulated
    sent = draw.choice([sent, sent, keys.spoilt(draw, sent), sent[:-32] + bytes(32)])
    secret, size = _buffer(draw, 64), _size(draw, 64)
    if s.call("EVP_PKEY_decapsulate", context, secret, _pointer(size), sent, len(sent)) > 0:
        s.note("secret", secret and secret.raw)
    s.note("length", size and size.value)


def use(s, draw, slot=None):
    slot = slot or draw.choice(s.contexts)
    if slot.pointer:
        (_encapsulate if slot.operation == "encapsulate" else _decapsulate)(s, draw, slot.pointer)


def begin_and_use(s, draw):
    use(s, draw, ops.begin(s, draw))


STEPS = [keys.from_data, import_spoilt, keys.copy_parameters, keys.generate]
STEPS += [keys.change, keys.set_params, keys.get_params, keys.describe, keys.export, keys.compare]
STEPS += [keys.check, keys.write, use, use, *[begin_and_use] * 4, ops.begin_again, ops.copy_context]
STEPS += [ops.set_context_params, ops.get_context_params, ops.list_context_params]
# Stock 4.0.1 cannot copy a private key, and its copy of a public key encapsulates wrongly.
STEPS += [keys.duplicate] * (release() != (4, 0))
