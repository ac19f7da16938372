"""Writes the sources of one group into a folder. Run it with engine-core/ on PYTHONPATH."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from . import curve_list
from .families import eac, edwards, gls254, mlkem, modp, weierstrass
from .instance import Instance
from .target import BUDGETS, Target

# Families with an instance file for each curve, and families of one member.
CURVE_FAMILIES = {
    "eac": eac.sources,
    "edwards": edwards.sources,
    "weierstrass": weierstrass.sources,
}
FIXED_FAMILIES = {"gls254": gls254.sources, "mlkem": mlkem.sources, "modp": modp.sources}


def command_line() -> ArgumentParser:
    parser = ArgumentParser(prog="python3 -m generate", description=__doc__)
    families = parser.add_subparsers(dest="family", required=True)
    for name in (*CURVE_FAMILIES, *FIXED_FAMILIES):
        family = families.add_parser(name)
        if name in CURVE_FAMILIES:
            family.add_argument("instance", type=Path, help="the curve's .ini file")
        family.add_argument("folder", type=Path)
        family.add_argument("--budget", choices=BUDGETS, default="default")
        family.add_argument(
            "--kernels",
            action="append",
            default=[],
            metavar="GENERATOR",
            help="also write GENERATOR.S, by kernels/GENERATOR.py; may be repeated",
        )
        family.add_argument("--quad", action="store_true", help="add a four-way field's constants")
    families.add_parser("list", help="the standard curves' names").add_argument("folder", type=Path)
    return parser


def sources_for(options: Namespace) -> dict[str, str]:
    if options.family == "list":
        return curve_list.sources()
    target = Target(options.budget, frozenset(options.kernels), options.quad)
    if options.family in CURVE_FAMILIES:
        return CURVE_FAMILIES[options.family](Instance(options.instance), target)
    return FIXED_FAMILIES[options.family](target)


def main() -> None:
    options = command_line().parse_args()
    try:
        sources = sources_for(options)
        options.folder.mkdir(parents=True, exist_ok=True)
        for name, text in sources.items():
            (options.folder / name).write_text(text)
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}")
    except ValueError as error:
        sys.exit(f"{getattr(options, 'instance', options.family)}: {error}")


if __name__ == "__main__":
    main()
