"""Writing integers as C."""

from collections.abc import Iterable, Mapping, Sequence

NOTICE = "/* Generated during the build. Do not edit. */\n"


def words(value: int, count: int, bits: int = 64) -> list[int]:
    """The digits of a non-negative value in radix 2^bits, least significant first."""
    if not 0 <= value < 1 << bits * count:
        raise ValueError(f"{value:#x} does not fit {count} words of {bits} bits")
    return [value >> bits * i & (1 << bits) - 1 for i in range(count)]


def word_count(bits: int) -> int:
    return -(-bits // 64)


def braces(values: Iterable[int]) -> str:
    return "{" + ", ".join(hex(value) for value in values) + "}"


def word_array(name: str, values: Sequence[int]) -> str:
    """A read-only array that starts on a cache line."""
    lines = (",".join(map(hex, values[i : i + 8])) for i in range(0, len(values), 8))
    return f"static const _Alignas(64) uint64_t {name}[] = {{\n" + ",\n".join(lines) + "};\n"


def defines(macros: Mapping[str, object]) -> str:
    return "".join(f"#define {name} {value}\n" for name, value in macros.items())


def initialiser(**fields: object) -> str:
    return "{\n" + "".join(f"    .{name} = {value},\n" for name, value in fields.items()) + "}"
