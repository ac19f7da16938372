"""The mulx/adx kernels of one prime field. arch/x86_64/prime_adx.h calls them."""

from typing import Union

from adx_mersenne import Mersenne
from adx_montgomery import Montgomery
from adx_product import product, square
from primefield import PrimeField
from x86 import ARGUMENTS, RDX, Kernel, array, assembly_source

EQUATIONS = {
    "add": "r = a + b",
    "sub": "r = a - b",
    "half": "r = a / 2",
    "mul": "r = a * b",
    "sqr": "r = a^2",
    "mul_sub": "r = a * b - c",
    "sqr_sub": "r = a^2 - b - c",
}


def half(k: Kernel, t: list[str], p: int) -> list[str]:
    """Adds p if t is odd, and shifts the sum down through its carry."""
    k.emit("bt", t[0], "$0")
    k.emit("sbb", RDX, RDX)
    k.add_if(t, p)
    for word in reversed(t):
        k.emit("rcr", word, "$1")
    return t


def kernel(prefix: str, operation: str, field: PrimeField) -> Kernel:
    arguments = 1 + sum(letter in EQUATIONS[operation] for letter in "abc")
    k = Kernel(f"{prefix}_{operation}", arguments)
    count = field.words
    modulo: Union[Mersenne, Montgomery]
    modulo = Mersenne(k, field) if field.pseudo_mersenne else Montgomery(k, field)
    r, *pointers = ARGUMENTS[:arguments]
    factors = 1 if operation.startswith(("sqr", "half")) else 2
    sources, subtrahends = pointers[:factors], pointers[factors:]

    if count > 6:
        r = k.spill(r)
        subtrahends = [k.spill(pointer) for pointer in subtrahends]
    a, b = array(sources[0], count), array(sources[-1], count)

    if operation == "half":
        t = half(k, [k.copy(word) for word in a], field.p)
    elif operation in ("add", "sub"):
        t = [k.copy(word) for word in a]
        k.release(sources[0])
        t = modulo.add(t, b) if operation == "add" else modulo.subtract(t, sources[1:])
    else:
        t = square(k, a) if factors == 1 else product(k, a, b)
        k.release(*sources)
        t = modulo.reduce(t, subtrahends)

    for place, word in zip(array(k.load(r), count), t):
        k.emit("mov", place, word)
    return k


def kernels_source(prefix: str, field: PrimeField) -> str:
    return assembly_source({text: kernel(prefix, name, field) for name, text in EQUATIONS.items()})
