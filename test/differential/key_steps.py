"""Steps that make, change, examine and write keys. Each takes a session and a random generator."""

import ctypes
import tempfile
from ctypes import byref, c_char_p, c_size_t, c_void_p, create_string_buffer, string_at

from ec_files import certificate, pem
from harness import version
from harness.libcrypto import (
    INTEGER,
    KEYPAIR,
    OCTETS,
    PARAMETERS,
    PUBLIC_KEY,
    UNSIGNED,
    UTF8,
    c,
    params,
    pointers,
)
from session import contents, entries

SELECTIONS = [KEYPAIR, KEYPAIR, KEYPAIR, PUBLIC_KEY, PUBLIC_KEY, PARAMETERS, 0x85, 1, 2, 3, 4, 0x80]
FILE_SELECTIONS = {"spki": PUBLIC_KEY, "parameters": PARAMETERS}
SETTINGS = [
    {"point_format": "compressed"},
    {"point_format": "uncompressed"},
    {"point_format": "hybrid"},
    {"point_format": "neither"},
    {"encoding": "explicit"},
    {"encoding": "named_curve"},
    {"group_check": "named"},
    {"include_public": 0},
    {"use_cofactor_flag": 1},
    {"properties": "?provider=default"},
    {"unknown": 1},
    {},
]
PARAMS = {
    **dict.fromkeys(["bits", "security-bits", "max-size", "security-category"], INTEGER),
    **dict.fromkeys(["use-cofactor-flag", "include-public", "decoded-from-explicit"], INTEGER),
    **dict.fromkeys(["group", "encoding", "point-format", "field-type", "group-check"], UTF8),
    **dict.fromkeys(["default-digest", "mandatory-digest", "unknown"], UTF8),
    **dict.fromkeys(["encoded-pub-key", "pub", "generator", "seed"], OCTETS),
    **dict.fromkeys(["priv", "p", "q", "order", "qx"], UNSIGNED),
}
STRUCTURES = ["type-specific", "PrivateKeyInfo", "EncryptedPrivateKeyInfo", "SubjectPublicKeyInfo"]
STRUCTURES += ["ec", "X9.62", "dsa", None]
FORMATS = [(form, structure) for form in ("DER", "PEM") for structure in STRUCTURES]
FORMATS += [(form, None) for form in ("TEXT", "blob", "MSBLOB", "PVK")]
OBJECTS = {"EC": "id-ecPublicKey", "DSA": "DSA", "X25519": "X25519", "ED25519": "ED25519"}


def spoilt(draw, data):
    at = draw.randrange(len(data))
    flipped = data[:at] + bytes([data[at] ^ 1 << draw.randrange(8)]) + data[at + 1 :]
    return draw.choice([flipped, flipped, data[:-1], data + b"\0", bytes(len(data)), b""])


def read_pem(s, structure, data, query):
    function, label = {
        "pkcs8": ("PrivateKey", "PRIVATE KEY"),
        "sec1": ("PrivateKey", f"{s.type} PRIVATE KEY"),
        "spki": ("PUBKEY", "PUBLIC KEY"),
        "parameters": ("Parameters", f"{s.type} PARAMETERS"),
    }[structure]
    text = pem(label, data).encode()
    bio = pointers.BIO_new_mem_buf(text, len(text))
    password = [] if structure == "parameters" else [None, b"none"]
    key = s.new(f"PEM_read_bio_{function}_ex", bio, None, *password, s.libctx, query)
    c.BIO_free(bio)
    return key


def _read_der(s, structure, data, query):
    source = (None, byref(c_char_p(data)), len(data))
    if structure == "spki":
        return s.new("d2i_PUBKEY_ex", *source, s.libctx, query)
    if structure == "parameters":
        return s.new("d2i_KeyParams", c.OBJ_sn2nid(OBJECTS[s.type]), *source)
    return s.new("d2i_AutoPrivateKey_ex", *source, s.libctx, query)


def _decoder(s, key, query, key_type=None, selection=0):
    arguments = (b"DER", None, key_type, selection, s.libctx, query)
    return s.new("OSSL_DECODER_CTX_new_for_pkey", byref(key), *arguments)


def _decode(s, decoder, data):
    s.call("OSSL_DECODER_from_data", decoder, byref(c_char_p(data)), byref(c_size_t(len(data))))
    c.OSSL_DECODER_CTX_free(decoder)


def _read_by_decoder(s, structure, data, query):
    key = c_void_p()
    selection = FILE_SELECTIONS.get(structure, KEYPAIR)
    _decode(s, _decoder(s, key, query, s.type.encode(), selection), data)
    return key.value


def _read_by_guessing(s, structure, data, query):
    key = c_void_p()
    _decode(s, _decoder(s, key, query), data)
    return key.value


def _read_from_store(s, structure, data, query):
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        store = pointers.OSSL_STORE_open_ex(file.name, s.libctx, query, *[None] * 5)
        info = s.new("OSSL_STORE_load", store)
        c.OSSL_STORE_close(store)
    name = {"spki": "PUBKEY", "parameters": "PARAMS"}.get(structure, "PKEY")
    key = info and s.new(f"OSSL_STORE_INFO_get1_{name}", info)
    c.OSSL_STORE_INFO_free(info)
    return key


def _read_parsed(s, structure, data, query):
    """From a certificate, or from a PKCS#8 structure."""
    if structure == "spki":
        data, x509 = certificate(data), c_void_p(pointers.X509_new_ex(s.libctx, query))
        parsed = s.new("d2i_X509", byref(x509), byref(c_char_p(data)), len(data))
        return parsed and s.new("X509_get_pubkey", parsed)
    parsed = s.new("d2i_PKCS8_PRIV_KEY_INFO", None, byref(c_char_p(data)), len(data))
    return parsed and s.new("EVP_PKCS82PKEY_ex", parsed, s.libctx, query)


def load(s, draw):
    person = draw.choice(s.people)
    usual = [("pkcs8", person.files["pkcs8"]), *person.files.items()]
    structure, data = draw.choice(2 * usual + [("pkcs8", file) for file in person.odd_files])
    data = spoilt(draw, data) if draw.random() < 0.1 else data
    read = draw.choice(
        [read_pem, _read_der, _read_by_decoder, _read_by_guessing, _read_from_store, _read_parsed]
    )
    s.keep(draw, read(s, structure, data, s.query(draw)))


def decode_to_parameters(s, draw, structure=None):
    """A program may construct its own object from what a decoder found."""
    files = draw.choice(s.people).files
    structure = structure or draw.choice(list(files))
    name = {"pkcs8": b"PrivateKeyInfo", "spki": b"SubjectPublicKeyInfo"}.get(structure, b"specific")

    @ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, c_void_p)
    def show(array, _):
        s.note("exported", contents(array))
        return 1

    @ctypes.CFUNCTYPE(ctypes.c_int, c_void_p, c_void_p, c_void_p)
    def construct(instance, array, _):
        found = [value for name, _, value in contents(array) if name == b"reference"]
        return bool(found) and c.OSSL_DECODER_export(
            instance, found[0], len(found[0]), show, instance
        )

    @ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
    def add(candidate, wanted):
        properties = string_at(pointers.OSSL_DECODER_get0_properties(candidate))
        fits = string_at(wanted) in properties and properties.endswith(name)
        if fits and c.OSSL_DECODER_is_a(candidate, s.type):
            c.OSSL_DECODER_CTX_add_decoder(decoder, candidate)

    # The last to be added is tried first.
    decoder = pointers.OSSL_DECODER_CTX_new()
    for provider in (b"provider=default", b"provider=fastec"):
        c.OSSL_DECODER_do_all_provided(s.libctx, add, provider)
    c.OSSL_DECODER_CTX_set_input_type(decoder, b"DER")
    c.OSSL_DECODER_CTX_set_construct(decoder, construct)
    c.OSSL_DECODER_CTX_set_selection(decoder, FILE_SELECTIONS.get(structure, KEYPAIR))
    _decode(s, decoder, files[structure])


def _values(s, draw):
    person, other = draw.sample(s.people, 2)
    names = ("p", "q", "g", "pub", "priv") if s.type == "DSA" else ("group", "pub", "priv")
    values = {name: value for name, value in person.values.items() if name in names}
    number = isinstance(values["priv"], int)
    changes = [
        person.values,
        {**person.values, "group": None},
        {"pub": None},
        {"priv": None},
        {"pub": other.values["pub"]},
        {"pub": 1 if s.type == "DSA" else person.compressed},
        {"pub": 0 if s.type == "DSA" else spoilt(draw, person.point)},
        {"priv": draw.choice([1, person.order, 1 << 600]) if number else b"short"},
        draw.choice(SETTINGS),
    ]
    values.update(draw.choice(changes) if draw.random() < 0.5 else {})
    return {name: value for name, value in values.items() if value is not None}


def from_data(s, draw):
    context = s.new("EVP_PKEY_CTX_new_from_name", s.libctx, s.type, s.query(draw))
    key, selection = c_void_p(), draw.choice(SELECTIONS)
    if context and s.call("EVP_PKEY_fromdata_init", context) > 0:
        s.call("EVP_PKEY_fromdata", context, byref(key), selection, params(_values(s, draw)))
    c.EVP_PKEY_CTX_free(context)
    s.keep(draw, key.value)


def duplicate(s, draw):
    s.keep(draw, s.new("EVP_PKEY_dup", draw.choice(s.keys)))


def copy_parameters(s, draw):
    key, source = pointers.EVP_PKEY_new(), draw.choice(s.keys)
    s.call("EVP_PKEY_copy_parameters", draw.choice(s.keys), source)
    if s.call("EVP_PKEY_copy_parameters", key, source) > 0:
        # OpenSSL 3.0.2 gives such a copy of an X25519 or Ed25519 key a public half of zeros.
        changed = change(s, draw, key) and s.type == "X25519"
        if changed or s.type in ("EC", "DSA") or version() >= (3, 0, 8):
            s.keep(draw, key)


def through_legacy(s, draw):
    """An EC_KEY or a DSA, as older programs hold them, sometimes with a method of its own."""
    name = {"EC": "EC_KEY", "DSA": "DSA"}.get(s.type)
    if name and (inner := s.new(f"EVP_PKEY_get1_{name}", draw.choice(s.keys))):
        key = pointers.EVP_PKEY_new()
        if draw.random() < 0.3:
            inner = s.host.device.hide(name, inner)
        if inner and s.call(f"EVP_PKEY_set1_{name}", key, inner) > 0:
            s.facts.add("legacy key")
            s.keep(draw, key)


def _examine_fresh_pair(s, key):
    """Its bytes are random, so the default provider judges them in a context of its own."""
    array = c_void_p()
    if s.call("EVP_PKEY_todata", key, KEYPAIR, byref(array)) > 0:
        found = contents(array)
        s.note("exported", [entry for entry in found if entry[0] not in (b"pub", b"priv")])
        s.note("halves agree", s.judges.accept_pair(s.type, array))
    c.OSSL_PARAM_free(array)


def generate(s, draw):
    query, key = s.query(draw), c_void_p()
    template = draw.choice(s.keys) if s.type == "DSA" or draw.random() < 0.4 else None
    if template:
        context = s.new("EVP_PKEY_CTX_new_from_pkey", s.libctx, template, query)
    else:
        context = s.new("EVP_PKEY_CTX_new_from_name", s.libctx, s.type, query)
    pair = s.type == "DSA" or draw.random() < 0.6
    if (
        context
        and s.call("EVP_PKEY_keygen_init" if pair else "EVP_PKEY_paramgen_init", context) > 0
    ):
        odd = [*SETTINGS, {"group": "none"}, {"group": "P-384"}, {"dhkem_ikm": bytes(66)}]
        for chance, values in [
            (0.2 if template else 0.9, {"group": s.kind}),
            (0.3, draw.choice(odd)),
        ]:
            if draw.random() < chance:
                s.call("EVP_PKEY_CTX_set_params", context, params(values))
        if draw.random() < 0.4:
            s.note_list("EVP_PKEY_CTX_settable_params", context)
            s.note_list("EVP_PKEY_CTX_gettable_params", context)
            s.ask(draw, "EVP_PKEY_CTX_get_params", context, {"fips-indicator": INTEGER, "": UTF8})
        s.call("EVP_PKEY_generate", context, byref(key))
    c.EVP_PKEY_CTX_free(context)
    if key and (pair or s.host.holds(key)):
        s.note_provider(pointers.EVP_PKEY_get0_provider(key))
        _examine_fresh_pair(s, key)
        c.EVP_PKEY_free(key)
    else:
        s.keep(draw, key.value)


def change(s, draw, key=None):
    person = draw.choice(s.people)
    odd = [person.compressed, spoilt(draw, person.point), b"\0"]
    point = draw.choice(odd) if draw.random() < 0.25 else person.point
    s.changes += 1
    key = key or draw.choice(s.keys)
    return s.call("EVP_PKEY_set1_encoded_public_key", key, point, len(point)) > 0


def set_params(s, draw):
    values = draw.choice(SETTINGS)
    s.changes += "use_cofactor_flag" in values
    s.call("EVP_PKEY_set_params", draw.choice(s.keys), params(values))


def get_params(s, draw):
    names = dict(PARAMS, **{"EC": {}, "DSA": {"pub": UNSIGNED}}.get(s.type, {"priv": OCTETS}))
    s.ask(draw, "EVP_PKEY_get_params", draw.choice(s.keys), names)


def describe(s, draw):
    key = draw.choice(s.keys)
    for name in ("get_bits", "get_size", "get_security_bits", "missing_parameters", "can_sign"):
        s.call(f"EVP_PKEY_{name}", key)
    s.note_list("EVP_PKEY_gettable_params", key)
    s.note_list("EVP_PKEY_settable_params", key)
    if context := s.new("EVP_PKEY_CTX_new_from_name", s.libctx, s.type, None):
        s.note_list("EVP_PKEY_fromdata_settable", context, draw.choice(SELECTIONS))
        c.EVP_PKEY_CTX_free(context)


def export(s, draw):
    key, array = draw.choice(s.keys), c_void_p()
    if s.call("EVP_PKEY_todata", key, draw.choice(SELECTIONS), byref(array)) > 0:
        s.note("exported", contents(array))
    c.OSSL_PARAM_free(array)
    half = draw.choice(["public", "private"])
    s.note("raw", s.output(draw, f"EVP_PKEY_get_raw_{half}_key", [key]))


def compare(s, draw):
    s.call(draw.choice(["EVP_PKEY_eq", "EVP_PKEY_parameters_eq"]), *draw.choices(s.keys, k=2))


def check(s, draw):
    tests = ["check", "public_check", "public_check_quick", "private_check", "pairwise_check"]
    if context := s.new("EVP_PKEY_CTX_new_from_pkey", s.libctx, draw.choice(s.keys), s.query(draw)):
        s.call(f"EVP_PKEY_{draw.choice([*tests, 'param_check', 'param_check_quick'])}", context)
        c.EVP_PKEY_CTX_free(context)


def encode(s, draw, form=None, selection=None, cipher=None):
    """Twice on one context, as programs do to learn the length."""
    names = [name and name.encode() for name in form or draw.choice(FORMATS)]
    arguments = (draw.choice(s.keys), selection or draw.choice(SELECTIONS), *names, s.query(draw))
    encoder = s.new("OSSL_ENCODER_CTX_new_for_pkey", *arguments)
    cipher = cipher or draw.choice([None, None, None, "AES-128-CBC", "unknown"])
    if cipher:
        s.call("OSSL_ENCODER_CTX_set_cipher", encoder, cipher, None)
    c.OSSL_ENCODER_CTX_set_passphrase(encoder, b"sesame", 6)
    for _ in range(2):
        buffer, room = create_string_buffer(4096), c_size_t(4096)
        if (
            s.call(
                "OSSL_ENCODER_to_data",
                encoder,
                byref(c_void_p(ctypes.addressof(buffer))),
                byref(room),
            )
            > 0
        ):
            data = buffer.raw[: 4096 - room.value]
            in_clear = [secret in data for person in s.people for secret in person.secrets]
            s.note("encoded", (len(data), in_clear, b"ENCRYPTED" in data) if cipher else data)
    c.OSSL_ENCODER_CTX_free(encoder)


def list_encoders(s, draw):
    found = set()

    @ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
    def note(encoder, _):
        if c.OSSL_ENCODER_is_a(encoder, s.type):
            properties = string_at(pointers.OSSL_ENCODER_get0_properties(encoder))
            settable = entries(pointers.OSSL_ENCODER_settable_ctx_params(encoder))
            found.add((properties.partition(b"output=")[2].lower(), *(x.key for x in settable)))

    c.OSSL_ENCODER_do_all_provided(s.libctx, note, None)
    s.note("encoders", sorted(found))


def write(s, draw):
    name, after = draw.choice(
        [(f"i2d_{what}_bio", ()) for what in ("PrivateKey", "PUBKEY", "KeyParams")]
        + [(f"PEM_write_bio_PrivateKey{how}", [None] * 5) for how in ("", "_traditional")]
        + [(f"EVP_PKEY_print_{what}", (2, None)) for what in ("params", "public", "private")]
    )
    bio, data = pointers.BIO_new(pointers.BIO_s_mem()), c_void_p()
    s.call(name, bio, draw.choice(s.keys), *after)
    length = c.BIO_ctrl(bio, 3, 0, byref(data))  # BIO_get_mem_data
    s.note("written", string_at(data, length))
    c.BIO_free(bio)


STEPS = [load, load, from_data, from_data, duplicate, copy_parameters, through_legacy, generate]
STEPS += [change, change, set_params, get_params, get_params, describe, export, compare, check]
STEPS += [encode, write, decode_to_parameters]
