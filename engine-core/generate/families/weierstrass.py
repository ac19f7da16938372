"""The standard curves, for ECDSA and ECDH."""

from ..ctext import braces, initialiser
from ..endomorphism import glv_macros
from ..instance import Instance, require
from ..primefield import modulus_source
from ..target import Target
from .prime_curve import NUMBERS, PrimeCurve


def atomic_macros(group: PrimeCurve) -> dict[str, object]:
    """G times 2^(bits/2) for atomic/blinded.h, and any root of -a/3 for atomic/patterns.h."""
    field, curve, p = group.field, group.curve, group.field.p
    high = curve.multiply(1 << field.bits // 2, group.generator)
    macros: dict[str, object] = {"CURVE_G_HIGH": curve.constant(high)}
    square = -curve.a * pow(3, -1, p) % p
    root = pow(square, (p + 1) // 4, p)
    if root * root % p == square:
        macros["CURVE_I"] = field.constant(root)
    return macros


def domain_source(symbol: str, group: PrimeCurve) -> str:
    instance, field, curve = group.instance, group.field, group.curve
    length = -(-field.bits // 8)
    numbers = (field.p, curve.a, curve.b, *group.generator, group.order)
    fields = initialiser(
        name=f'"{instance.name("name")}"',
        nist_name=f'"{instance.name("nist_name")}"' if "nist_name" in instance.curve else "NULL",
        bits=field.bits,
        len=length,
        **{
            key: "(const uint8_t[])" + braces(value.to_bytes(length, "big"))
            for key, value in zip(NUMBERS, numbers)
        },
    )
    return f"const struct fastec_domain {symbol} = {fields};\n"


def sources(instance: Instance, target: Target) -> dict[str, str]:
    instance.allow_only(("name", "nist_name", *NUMBERS))
    group = PrimeCurve(instance)
    require(group.field.p % 4 == 3, "point decompression needs p = 3 mod 4")
    require(group.order.bit_length() == group.field.bits, "p and n differ in length")

    out, domain = group.sources(target), f"{group.prefix}_domain"
    out.define(atomic_macros(group))
    out.add_key_shape(2 * group.field.words, group.order)
    if group.curve.a == 0:
        out.define(glv_macros(group.curve, group.generator, group.order))
    out.header += modulus_source("curve_order", group.order, group.field.words)
    out.declare("CURVE_DOMAIN", domain, "extern const struct fastec_domain {};")
    out.data += domain_source(domain, group)
    return out.files()
