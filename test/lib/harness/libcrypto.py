"""libcrypto through ctypes, for what the command line cannot reach.

A Library is one library context. A call that fails raises Refused with the error queue's text, and
one that succeeds must leave the queue empty.
"""

import ctypes
import sys
from ctypes import byref, c_char_p, c_size_t, c_uint, c_void_p, create_string_buffer

from harness import KDF, PREFIX, release

PARAMETERS, PUBLIC_KEY, KEYPAIR = 0x84, 0x86, 0x87
INTEGER, UNSIGNED, UTF8, OCTETS = 1, 2, 4, 5
FILL = b"\xa5"
SIGNED = {"use-cofactor-flag", "include-public", "ecdh-cofactor-mode", "gindex", "pcounter", "mode"}
RETURN_POINTERS = (
    "_new",
    "_dup",
    "_get0_",
    "_fetch",
    "d2i_",
    "PROVIDER_load",
    "_get1_EC_KEY",
    "_get1_DSA",
    "PEM_read_",
    "STORE_open",
    "STORE_load",
    "INFO_get1_",
    "PKCS82PKEY",
    "get_pubkey",
    "get_pkey_ctx",
    "nid2obj",
    "derive_SKEY",
    "gettable_params",
    "settable_params",
)

LIBCRYPTO = f"{PREFIX + '/lib/' if PREFIX else ''}libcrypto.so.{release()[0]}"

_library = ctypes.CDLL(LIBCRYPTO)


class _Functions:
    """Every integer and pointer travels as a machine word."""

    def __init__(self, *returning_pointers):
        self._returning_pointers = returning_pointers

    def __getattr__(self, name):
        function = _library[name]
        if any(part in name for part in self._returning_pointers):
            function.restype = c_void_p
        setattr(self, name, lambda *args: function(*map(self._convert, args)))
        return getattr(self, name)

    @staticmethod
    def _convert(arg):
        if isinstance(arg, (Key, Context)):
            arg = arg.pointer
        if isinstance(arg, int):
            return c_size_t(arg)
        return arg.encode() if isinstance(arg, str) else arg


c = _Functions(*RETURN_POINTERS, "ERR_get_error_all")
pointers = _Functions("")  # for any function that returns one


class Refused(Exception):
    pass


def errors():
    """Empties the error queue."""
    lines, data, text = [], c_char_p(), create_string_buffer(256)
    while code := c.ERR_get_error_all(None, None, None, byref(data), None):
        c.ERR_error_string_n(code, text, len(text))
        lines.append(f"{text.value.decode()}: {(data.value or b'').decode()}")
    return "\n".join(lines)


def check(result):
    queue = errors()
    if result is None or result <= 0:
        raise Refused(queue)
    assert not queue, f"success left errors:\n{queue}"
    return result


def outcome(call):
    """The result or the refusal, for comparing two libraries."""
    try:
        return call()
    except Refused:
        return Refused


class Param(ctypes.Structure):
    _fields_ = [
        ("key", c_char_p),
        ("type", c_uint),
        ("data", c_void_p),
        ("size", c_size_t),
        ("returned", c_size_t),
    ]


def params(values):
    """An OSSL_PARAM array. In names, an underscore stands for a hyphen."""
    array = (Param * (len(values) + 1))()
    array.buffers = []
    for i, (name, value) in enumerate(values.items()):
        name = name.replace("_", "-")
        if isinstance(value, int):
            signed = name in SIGNED
            size = max(4, (value.bit_length() + 7) // 8)
            kind = INTEGER if signed else UNSIGNED
            data = value.to_bytes(size, sys.byteorder, signed=signed)
        else:
            kind, data = (UTF8, value.encode()) if isinstance(value, str) else (OCTETS, value)
        array.buffers.append(create_string_buffer(data))
        array[i] = Param(name.encode(), kind, ctypes.addressof(array.buffers[-1]), len(data), 0)
    return array


def _value(param, size):
    data = ctypes.string_at(param.data, size)
    if param.type in (INTEGER, UNSIGNED):
        return int.from_bytes(data, sys.byteorder, signed=param.type == INTEGER)
    return data.decode() if param.type == UTF8 else data


def ask(getter, owner, name, kind):
    """One parameter, or None if the request goes unanswered."""
    buffer, unanswered = create_string_buffer(4 if kind == INTEGER else 4096), c_size_t(-1).value
    request = (Param * 2)(
        Param(name.encode(), kind, ctypes.addressof(buffer), len(buffer), unanswered)
    )
    check(getter(owner, request))
    return None if request[0].returned == unanswered else _value(request[0], request[0].returned)


def output(call, size=None):
    """Runs call(buffer, length) after a size query, and checks that a refusal writes nothing."""
    length = c_size_t(size or 0)
    if size is None:
        check(call(None, byref(length)))
    room = length.value
    buffer = create_string_buffer(FILL * (room + 8), room + 8)
    try:
        check(call(buffer, byref(length)))
    except Refused:
        assert set(buffer.raw) <= {0, FILL[0]}, "output from a call that failed"
        raise
    assert buffer.raw[room:] == FILL * 8, "wrote past the buffer"
    return buffer.raw[: length.value]


def verdict(result):
    if result == 1:
        check(result)
    errors()
    return result == 1


def _provider_name(provider):
    return ctypes.string_at(c.OSSL_PROVIDER_get0_name(provider)).decode()


class Context:
    """An EVP_PKEY_CTX."""

    def __init__(self, library, pointer):
        self.library, self.pointer = library, check(pointer)
        library.own(c.EVP_PKEY_CTX_free, pointer)

    def set(self, **values):
        if values:
            check(c.EVP_PKEY_CTX_set_params(self, params(values)))
        return self

    def get(self, name, kind):
        return ask(c.EVP_PKEY_CTX_get_params, self, name, kind)

    def copy(self):
        return Context(self.library, c.EVP_PKEY_CTX_dup(self))

    def generate(self, init=c.EVP_PKEY_keygen_init, **values):
        key = c_void_p()
        check(init(self))
        check(c.EVP_PKEY_generate(self.set(**values), byref(key)))
        return Key(self.library, key.value)

    def sign(self, data, size=None):
        return output(lambda out, n: c.EVP_PKEY_sign(self, out, n, data, len(data)), size)

    def derive(self, size=None):
        return output(lambda out, n: c.EVP_PKEY_derive(self, out, n), size)


class Key:
    """An EVP_PKEY."""

    def __init__(self, library, pointer):
        self.library, self.pointer = library, check(pointer)
        library.own(c.EVP_PKEY_free, pointer)

    @property
    def provider(self):
        """None for a legacy key."""
        provider = c.EVP_PKEY_get0_provider(self)
        return provider and _provider_name(provider)

    def context(self, operation=None, /, **values):
        context = Context(self.library, c.EVP_PKEY_CTX_new_from_pkey(self.library.ctx, self, None))
        if operation:
            check(getattr(c, f"EVP_PKEY_{operation}_init")(context, None))
        return context.set(**values)

    def get(self, name, kind=OCTETS):
        return ask(c.EVP_PKEY_get_params, self, name, kind)

    def set(self, **values):
        check(c.EVP_PKEY_set_params(self, params(values)))
        return self

    def copy(self):
        return Key(self.library, c.EVP_PKEY_dup(self))

    def export(self, selection=KEYPAIR):
        array, found = ctypes.POINTER(Param)(), {}
        check(c.EVP_PKEY_todata(self, selection, byref(array)))
        for param in array:
            if param.key is None:
                break
            found[param.key.decode()] = _value(param, param.size)
        c.OSSL_PARAM_free(array)
        return found

    def der(self, private=False):
        encode, buffer = c.i2d_PrivateKey if private else c.i2d_PUBKEY, create_string_buffer(4096)
        length = check(encode(self, byref(c_void_p(ctypes.addressof(buffer)))))
        return buffer.raw[:length]

    def encode(self, selection, form, structure, passphrase=None):
        names, data, length = (
            (form.encode(), structure and structure.encode()),
            c_void_p(),
            c_size_t(),
        )
        encoder = c.OSSL_ENCODER_CTX_new_for_pkey(self, selection, *names, None)
        if passphrase:
            c.OSSL_ENCODER_CTX_set_cipher(encoder, "AES-128-CBC", None)
            c.OSSL_ENCODER_CTX_set_passphrase(encoder, passphrase, len(passphrase))
        ok = c.OSSL_ENCODER_to_data(encoder, byref(data), byref(length))
        c.OSSL_ENCODER_CTX_free(encoder)
        check(ok)
        self.library.own(lambda pointer: c.CRYPTO_free(pointer, None, 0), data)
        return ctypes.string_at(data, length.value)

    def equals(self, other):
        return verdict(c.EVP_PKEY_eq(self, other))

    def passes(self, test="check"):
        return verdict(getattr(c, f"EVP_PKEY_{test}")(self.context()))

    def sign(self, data, size=None, **values):
        return self.context("sign", **values).sign(data, size)

    def verify(self, signature, data, **values):
        context = self.context("verify", **values)
        return verdict(c.EVP_PKEY_verify(context, signature, len(signature), data, len(data)))

    def begin(self, operation, digest, query=None, **values):
        """An EVP_MD_CTX for "Sign" or "Verify"."""
        md = self.library.own(c.EVP_MD_CTX_free, c.EVP_MD_CTX_new())
        init = getattr(c, f"EVP_Digest{operation}Init_ex")
        check(init(md, None, digest, self.library.ctx, query, self, params(values)))
        return md

    def sign_message(self, message, digest=None, size=None, query=None, **values):
        md = self.begin("Sign", digest, query, **values)
        return output(lambda out, n: c.EVP_DigestSign(md, out, n, message, len(message)), size)

    def verify_message(self, signature, message, digest=None):
        md = self.begin("Verify", digest)
        return verdict(c.EVP_DigestVerify(md, signature, len(signature), message, len(message)))

    def exchange(self, peer, validate=True, **values):
        context = self.context("derive", **values)
        check(c.EVP_PKEY_derive_set_peer_ex(context, peer, int(validate)))
        return context

    def derive(self, peer, size=None, **values):
        return self.exchange(peer, **values).derive(size)

    def encapsulate(self, size=None, secret_size=64, **values):
        context = self.context("encapsulate", **values)
        secret, length = create_string_buffer(64), c_size_t(secret_size)
        ciphertext = output(
            lambda out, n: c.EVP_PKEY_encapsulate(context, out, n, secret, byref(length)), size
        )
        return ciphertext, secret.raw[: length.value]

    def decapsulate(self, ciphertext, size=None, **values):
        context = self.context("decapsulate", **values)
        return output(
            lambda out, n: c.EVP_PKEY_decapsulate(context, out, n, ciphertext, len(ciphertext)),
            size,
        )


class Kdf:
    """An EVP_KDF_CTX of TLS13-KDF."""

    def __init__(self, library, query):
        method = library.own(c.EVP_KDF_free, check(c.EVP_KDF_fetch(library.ctx, KDF, query)))
        self.pointer = library.own(c.EVP_KDF_CTX_free, check(c.EVP_KDF_CTX_new(method)))

    def derive(self, length, **values):
        return output(
            lambda out, _: c.EVP_KDF_derive(self.pointer, out, length, params(values)), length
        )


class Library:
    """A library context, which frees what was made in it when it is closed."""

    def __init__(self, config=None):
        self.owned = []
        self.ctx = self.own(c.OSSL_LIB_CTX_free, c.OSSL_LIB_CTX_new())
        if config:
            check(c.OSSL_LIB_CTX_load_config(self.ctx, str(config)))

    def own(self, free, pointer):
        self.owned.append((free, pointer))
        return pointer

    def close(self, kept=0):
        while len(self.owned) > kept:
            free, pointer = self.owned.pop()
            free(pointer)

    def load(self, name):
        return self.own(c.OSSL_PROVIDER_unload, check(c.OSSL_PROVIDER_load(self.ctx, name)))

    def context(self, algorithm):
        return Context(self, c.EVP_PKEY_CTX_new_from_name(self.ctx, algorithm, None))

    def kdf(self, query=None):
        return Kdf(self, query)

    def generate(self, algorithm, **values):
        return self.context(algorithm).generate(**values)

    def parameters(self, algorithm, **values):
        return self.context(algorithm).generate(c.EVP_PKEY_paramgen_init, **values)

    def key(self, algorithm, selection=KEYPAIR, **values):
        context, key = self.context(algorithm), c_void_p()
        check(c.EVP_PKEY_fromdata_init(context))
        check(c.EVP_PKEY_fromdata(context, byref(key), selection, params(values)))
        return Key(self, key.value)

    def decode(self, der, structure=None, selection=0, query=None):
        key, form, structure = c_void_p(), b"DER", structure and structure.encode()
        decoder = c.OSSL_DECODER_CTX_new_for_pkey(
            byref(key), form, structure, None, selection, self.ctx, query
        )
        ok = c.OSSL_DECODER_from_data(decoder, byref(c_char_p(der)), byref(c_size_t(len(der))))
        c.OSSL_DECODER_CTX_free(decoder)
        check(ok)
        return Key(self, key.value)

    def fix_randomness(self, stream):
        """Makes the private generator give these bytes and then fail. Call it before any draw."""
        check(c.RAND_set_DRBG_type(self.ctx, "TEST-RAND", None, None, None))
        generator = c.RAND_get0_private(self.ctx)
        errors()
        if stream:
            values = {"strength": 256, "max_request": 1 << 16}
            array = params({**values, "entropy": stream})
            array[1].key, array[2].key = b"max_request", b"test_entropy"
            check(c.EVP_RAND_CTX_set_params(check(generator), array))
