"""Curves y^2 = x^3 + b for Euclidean addition chains, with phi(x, y) = (beta x, y). See eac/."""

from ..instance import Instance, require
from ..target import Target
from .prime_curve import NUMBERS, PrimeCurve

CHAIN_STEPS = 256


def largest_of_any_chain(steps: int = CHAIN_STEPS) -> int:
    """A Fibonacci number, which a chain of big steps reaches."""
    small, large = 1, 1
    for _ in range(steps):
        small, large = large, small + large
    return large


def largest_of_balanced_chains() -> int:
    """At most half of their steps are big. The bound proved with the 331-bit curve is
    8 alpha + 11 beta, where alpha + beta sqrt(2) = (1 + sqrt(2))^(steps / 2 - 2).
    """
    alpha, beta = 1, 0
    for _ in range(CHAIN_STEPS // 2 - 2):
        alpha, beta = alpha + 2 * beta, alpha + beta
    return 8 * alpha + 11 * beta


# The largest coefficient of P or phi(P), for each value of `chains`.
LARGEST_COEFFICIENT = {"any": largest_of_any_chain(), "balanced": largest_of_balanced_chains()}


def sources(instance: Instance, target: Target) -> dict[str, str]:
    instance.allow_only(("chains", *NUMBERS))
    group, chains = PrimeCurve(instance), instance.text("chains")
    field, p = group.field, group.field.p
    require(chains in LARGEST_COEFFICIENT, f"'chains' must be {' or '.join(LARGEST_COEFFICIENT)}")
    largest, beta = LARGEST_COEFFICIENT[chains], pow(2, (p - 1) // 3, p)
    require(group.curve.a == 0, "the endomorphism needs a = 0")
    require((beta * beta + beta + 1) % p == 0, "2^((p - 1) / 3) is no primitive cube root of 1")
    require(group.order > 3 * largest**2, "the order is too small for its chains")
    require(field.pseudo_mersenne, "the chains need a pseudo-Mersenne p")

    out = group.sources(target, largest)
    out.define(
        {
            "EAC_BETA": field.constant(beta),
            "EAC_STEPS": CHAIN_STEPS,
            "EAC_BALANCED": int(chains == "balanced"),
            "FE_SMALL_FRAME": 1,
        }
    )
    return out.files()
