"""The constants of backends/ifma/montgomery_quad.h."""

from fractions import Fraction

from .ctext import words
from .primefield import PrimeField

LIMB_BITS = 52
SPARE_BITS = 4
LOOSE_BITS = 58  # of what lies under the top limb before the carries, in units of the next


def signed_limbs(value: int, count: int) -> list[int]:
    """With each limb as small as it can be, so that a run of ones becomes zeros."""
    limbs = []
    for _ in range(count - 1):
        limbs.append((value + (1 << LIMB_BITS - 1)) % (1 << LIMB_BITS) - (1 << LIMB_BITS - 1))
        value = value - limbs[-1] >> LIMB_BITS
    return [*limbs, value]


def quad_macros(field: PrimeField, a: int) -> dict[str, object]:
    """Empty if the field's bounds do not cover p. That is so for most lengths from 52k - 3 to 52k
    bits, where the top limb is too small to estimate a quotient by p.
    """
    p = field.p
    count = -(-(field.bits + SPARE_BITS) // LIMB_BITS)
    radix, top_unit = 1 << LIMB_BITS * count, 1 << LIMB_BITS * (count - 1)

    # The top limb, shifted to about 20 bits, times a reciprocal, estimates a quotient by p.
    shift = max(0, (p // top_unit).bit_length() - 20)
    point = 40
    reciprocal = round(Fraction(top_unit << shift + point, p))
    unseen = (1 << shift) + ((1 << LOOSE_BITS - LIMB_BITS) if count > 1 else 0)
    error = Fraction(unseen * top_unit, p) + Fraction(1, 1 << 10)
    kept = int(error) + 1
    bound = (kept + 1 + error) * p
    if bound * bound / radix + p > bound or bound / p * p * p / radix >= p or bound / p > 1 << 8:
        return {}

    def raw(value: int) -> str:
        limbs = (", ".join([hex(limb)] * 4) for limb in words(value % p, count, LIMB_BITS))
        return "{{" + ", ".join(f"{{{limb}}}" for limb in limbs) + "}}"

    enter = radix * radix * pow(field.scale, -1, p)
    return {
        "QUAD_LIMBS": count,
        "QUAD_PRIME": "{" + ", ".join(map(hex, signed_limbs(p, count))) + "}",
        "QUAD_INVERSE": hex(pow(-p, -1, 1 << LIMB_BITS)),
        "QUAD_SHIFT": shift,
        "QUAD_RECIPROCAL": reciprocal,
        "QUAD_POINT": point,
        "QUAD_KEPT": kept,
        "QUAD_ONE": raw(radix),
        "QUAD_HALF": raw(radix * (p + 1) // 2),
        "QUAD_A": raw(radix * a),
        "QUAD_ENTER": raw(enter),
        "QUAD_ENTER_NEGATED": raw(-enter),
        "QUAD_LEAVE": raw(field.scale),
    }
