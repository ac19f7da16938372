"""The constants and the tables of GLS254."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from ..binaryfield import Element, frobenius, half_trace, matrix_rows, pair_words
from ..ctext import NOTICE, braces, words
from ..splitting import KEY_MAP, parse_map, table_layout, table_source
from ..target import Target


class Point(NamedTuple):
    x: Element
    slope: Element  # lambda


B = 0x59C8202CB9E6E0AE2E6D944FA54DE7E5
TRACE = -15533735859044295907  # of Frobenius, on the curve over F(2^127)
ORDER = ((2**127 - 1) ** 2 + TRACE**2) // 2
DELTA = 0x1EE905044A06F4ACA8A49B1671E6586759DAB3F1DC522C5384A5C3CC2E2D2AB2  # psi(P) = DELTA * P
GENERATOR = Point(
    Element(0x203B6A93395E0432344038B63FBA32DE, 0x78E51FD0C310696D5396E0681AA10E0D),
    Element(0x5BD7653482085F55DEB59C6137074B50, 0x7F90D98B1589A17F24568FA5A1033946),
)

# The splitting table's radix and number of multipliers, for each budget. Beyond radix 101,
# scanning a row costs more than the additions that it saves.
MAPS = {"small": "37 2", "default": "101 2", "large": "101 2"}

# Verification multiplies G and 2^SHORT_DIGITS G, in non-adjacent forms of these widths.
SHORT_DIGITS = 64
BASE_WIDTHS = {"none": 5, "small": 8, "default": 11, "large": 11}


class Curve:
    """The group law in affine lambda coordinates."""

    def add(self, a: Point, b: Point) -> Point:
        one, u = Element(1, 0), Element(0, 1)
        if a == b:
            x = a.slope.times(a.slope).plus(a.slope).plus(u)
        else:
            gap = a.x.plus(b.x)
            x = a.x.times(b.x).times(a.slope.plus(b.slope)).over(gap.times(gap))
        gap = x.plus(a.x)
        return Point(x, b.x.times(gap).times(gap).over(x.times(a.x)).plus(a.slope).plus(one))

    def entry(self, a: Point) -> list[int]:
        return pair_words(*a)


def split_constants() -> dict[str, int]:
    """The prime a + bi that acts as zero, and 2^254 a/r and 2^254 b/r. See gls254/split.h."""
    a, b = (2**127 - 1 + TRACE) // 2, (2**127 - 1 - TRACE) // 2
    if (a + b * DELTA) % ORDER:
        a, b = b, a
    exact = [Fraction(part << 254, ORDER) for part in (a, b)]
    drift = [abs(ratio - round(ratio)) * ORDER / 2**254 for ratio in exact]
    error1, error2 = drift[0] + Fraction(1, 2), drift[1] + 1
    if (a + b * DELTA) % ORDER or a * a + b * b != ORDER:
        raise ValueError("the prime does not lie over the order")
    if (error1 + error2) * max(a, b) >= 2**127 or error1**2 + error2**2 >= Fraction(3, 2) ** 2:
        raise ValueError("the split of a scalar is too large")
    return {"prime_re": a, "prime_im": b, "ratio_re": round(exact[0]), "ratio_im": round(exact[1])}


def constants(target: Target) -> str:
    arrays = {
        "b": words(B, 4),
        "generator": pair_words(*GENERATOR),
        "order": words(ORDER, 4),
        "order_gap": words(2**253 - ORDER, 2),
        **{name: words(value, 2) for name, value in split_constants().items()},
    }
    multipliers = parse_map(MAPS[target.budget]).multipliers if target.has_tables else 0
    return (
        f"{NOTICE}#pragma once\n#include <stdint.h>\n"
        f"#define GLS254_HAS_TABLES {int(target.has_tables)}\n"
        f"#define GLS254_MULTIPLIERS {multipliers}\n"
        f"#define GLS254_BASE_WIDTH {BASE_WIDTHS[target.budget]}\n"
        f"#define GLS254_DELTA {braces(words(DELTA, 4))}\n"
        "extern const struct splitting_table fastec_gls254_table, fastec_gls254_key_shape;\n"
        "#define CURVE_TABLE fastec_gls254_table\n"
        "#define KEY_SHAPE fastec_gls254_key_shape\n"
        + "".join(f"static const uint64_t gls254_{k}[] = {braces(v)};\n" for k, v in arrays.items())
    )


def matrix(name: str, linear: Callable[[int], int]) -> str:
    rows = ",\n".join(map(braces, matrix_rows(linear)))
    return f"const struct fe_matrix fastec_f127_{name} = {{{{\n{rows}}}}};\n"


def half_trace_bytes() -> str:
    tables = []
    for byte in range(16):
        images = [0]
        for image in (half_trace(1 << 8 * byte + bit) for bit in range(8)):
            images += [image ^ lower for lower in images]
        tables.append("{" + ",".join(braces(words(image, 2)) for image in images) + "}")
    body = ",\n".join(tables)
    return f"const _Alignas(64) uint64_t fastec_f127_half_trace_bytes[][256][2] = {{\n{body}}};\n"


def odd_multiples(width: int) -> str:
    curve, base, rows = Curve(), GENERATOR, []
    for _ in range(2):
        multiples, twice = [base], curve.add(base, base)
        while len(multiples) < 1 << width - 2:
            multiples.append(curve.add(multiples[-1], twice))
        rows.append([word for point in multiples for word in curve.entry(point)])
        for _ in range(SHORT_DIGITS):
            base = curve.add(base, base)
    array = f"fastec_gls254_odd_multiples[2][{len(rows[0])}]"
    return f"const _Alignas(64) uint64_t {array} = {{{', '.join(map(braces, rows))}}};\n"


def data(target: Target) -> str:
    """The linker drops whatever a build does not use."""
    text = NOTICE + '#include "field/binary_matrix.h"\n' + matrix("half_trace", half_trace)
    for times in (7, 21, 63):
        text += matrix(f"frobenius{times}", partial(frobenius, times=times))
    text += half_trace_bytes() + odd_multiples(BASE_WIDTHS[target.budget])
    if target.has_tables:
        digits = parse_map(MAPS[target.budget])
        text += table_source("fastec_gls254_table", Curve(), GENERATOR, ORDER, digits)
        key = table_layout(parse_map(KEY_MAP), len(Curve().entry(GENERATOR)), ORDER)
        text += key.source("fastec_gls254_key_shape")
    return text


def sources(target: Target) -> dict[str, str]:
    return {"constants.h": constants(target), "data.c": data(target)}
