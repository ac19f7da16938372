"""EC key files built byte by byte, and every call by which a program may read one."""

import base64
import tempfile
from ctypes import byref, c_char_p, c_void_p, create_string_buffer

from harness import der
from harness.libcrypto import Key, Refused, c, check, errors

EC = der.oid("1.2.840.10045.2.1")


def curve_oid(name):
    text = create_string_buffer(100)
    c.OBJ_obj2txt(text, len(text), c.OBJ_nid2obj(c.OBJ_sn2nid(name)), 1)
    return der.oid(text.value.decode())


def bit_string(data, unused=0):
    return der.element(3, bytes([unused]) + data)


def spki(parameters, point, unused=0, extra=b""):
    return der.sequence(der.sequence(EC, parameters), bit_string(point, unused), extra)


def sec1(scalar, parameters=None, point=None, version=1, extra=b""):
    return der.sequence(
        der.integer(version),
        der.element(4, scalar),
        b"" if parameters is None else der.element(0xA0, parameters),
        b"" if point is None else der.element(0xA1, bit_string(point)),
        extra,
    )


def pkcs8(parameters, inner, version=0, extra=b""):
    algorithm = der.sequence(EC, parameters)
    return der.sequence(der.integer(version), algorithm, der.element(4, inner), extra)


def certificate(public_key_info):
    algorithm = der.sequence(der.oid("1.2.840.10045.4.3.2"))
    time, name = der.element(0x17, b"260101000000Z"), der.sequence()
    body = der.sequence(
        der.integer(1), algorithm, name, der.sequence(time, time), name, public_key_info
    )
    return der.sequence(body, algorithm, bit_string(der.signature(1, 1)))


def pem(label, data):
    return f"-----BEGIN {label}-----\n{base64.encodebytes(data).decode()}-----END {label}-----\n"


def _key(library, pointer):
    """Several of libcrypto's readers leave errors behind even when they succeed."""
    queue = errors()
    if not pointer:
        raise Refused(queue)
    return Key(library, pointer)


def _from_pem(function, label, takes_passphrase=True):
    def read(library, data):
        text = pem(label, data).encode()
        bio = c.BIO_new_mem_buf(text, len(text))
        rest = [None, None] * takes_passphrase
        key = getattr(c, function)(bio, None, *rest, library.ctx, None)
        c.BIO_free(bio)
        return _key(library, key)

    return read


def _from_der(function, *first):
    def read(library, data):
        arguments = (*first, None, byref(c_char_p(data)), len(data), library.ctx, None)
        return _key(library, getattr(c, function)(*arguments))

    return read


def _from_store(label):
    def read(library, data):
        with tempfile.NamedTemporaryFile() as file:
            file.write(pem(label, data).encode() if label else data)
            file.flush()
            store = check(c.OSSL_STORE_open_ex(file.name, library.ctx, *[None] * 6))
            info = c.OSSL_STORE_load(store)
            c.OSSL_STORE_close(store)
        getters = [getattr(c, f"OSSL_STORE_INFO_get1_{x}") for x in ("PKEY", "PUBKEY", "PARAMS")]
        key = next((key for get in getters if info and (key := get(info))), None)
        c.OSSL_STORE_INFO_free(info)
        return _key(library, key)

    return read


def _from_certificate(library, data):
    whole, x509 = certificate(data), c_void_p(c.X509_new_ex(library.ctx, None))
    key = c.d2i_X509(byref(x509), byref(c_char_p(whole)), len(whole)) and c.X509_get_pubkey(x509)
    c.X509_free(x509)
    return _key(library, key)


def _from_parsed_pkcs8(library, data):
    info = check(c.d2i_PKCS8_PRIV_KEY_INFO(None, byref(c_char_p(data)), len(data)))
    key = c.EVP_PKCS82PKEY_ex(info, library.ctx, None)
    c.PKCS8_PRIV_KEY_INFO_free(info)
    return _key(library, key)


def _by_guessing(library, data):
    return library.decode(data)


def _private(label):
    return {
        "PEM": _from_pem("PEM_read_bio_PrivateKey_ex", label),
        "d2i": _from_der("d2i_AutoPrivateKey_ex"),
        "typed d2i": _from_der("d2i_PrivateKey_ex", c.OBJ_sn2nid("id-ecPublicKey")),
        "PEM store": _from_store(label),
        "DER store": _from_store(None),
        "decoder": _by_guessing,
    }


# For each structure, the readers by name. Each takes a library and DER.
READERS = {
    "pkcs8": {**_private("PRIVATE KEY"), "parsed": _from_parsed_pkcs8},
    "sec1": _private("EC PRIVATE KEY"),
    "spki": {
        "PEM": _from_pem("PEM_read_bio_PUBKEY_ex", "PUBLIC KEY"),
        "d2i": _from_der("d2i_PUBKEY_ex"),
        "certificate": _from_certificate,
        "PEM store": _from_store("PUBLIC KEY"),
        "decoder": _by_guessing,
    },
    "parameters": {
        "PEM": _from_pem("PEM_read_bio_Parameters_ex", "EC PARAMETERS", takes_passphrase=False),
        "PEM store": _from_store("EC PARAMETERS"),
        "decoder": _by_guessing,
    },
}


def readers_of(key_type):
    """READERS for another type of key, which one of them must be told."""
    typed = _from_der("d2i_PrivateKey_ex", c.OBJ_sn2nid(key_type))
    return {**READERS, "pkcs8": {**READERS["pkcs8"], "typed d2i": typed}}
