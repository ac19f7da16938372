"""Just enough DER to build key files and signatures, well formed or not."""

import base64

from harness import OID_ARCS

ARC = "1.2.840.113556.1.8000.2554.7371.12027.61140.19508.47095.5048494.7061622"
OIDS = {name: f"{ARC}.{arc}" for name, arc in OID_ARCS.items()}
OIDS["X25519"] = "1.3.101.110"


def element(tag, body):
    size = len(body).to_bytes(max(1, (len(body).bit_length() + 7) // 8), "big")
    return bytes([tag]) + (size if len(body) < 128 else bytes([0x80 | len(size)]) + size) + body


def sequence(*parts):
    return element(0x30, b"".join(parts))


def contents(data):
    return data[2 + (data[1] - 0x80 if data[1] > 0x80 else 0) :]


def integer(value):
    return element(2, value.to_bytes(value.bit_length() // 8 + 1, "big", signed=True))


def oid(text):
    first, second, *rest = (int(arc) for arc in text.split("."))
    body = b""
    for arc in [40 * first + second, *rest]:
        digits = [arc >> shift & 127 for shift in range(0, max(arc.bit_length(), 1), 7)]
        body += bytes(digit | 128 for digit in digits[:0:-1]) + bytes(digits[:1])
    return element(6, body)


def public_key(name, key, parameters=b"", unused=0, extra=b""):
    return sequence(sequence(oid(OIDS[name]), parameters), element(3, bytes([unused]) + key), extra)


def private_key(name, key, parameters=b"", version=0, inner_extra=b"", extra=b""):
    wrapped = element(4, element(4, key) + inner_extra)
    return sequence(integer(version), sequence(oid(OIDS[name]), parameters), wrapped, extra)


def signature(r, s):
    return sequence(integer(r), integer(s))


def split_signature(der):
    body = contents(der)
    end = 2 + body[1]
    return int.from_bytes(body[2:end], "big"), int.from_bytes(body[end + 2 :], "big")


def from_pem(text):
    return base64.b64decode("".join(text.strip().splitlines()[1:-1]))
