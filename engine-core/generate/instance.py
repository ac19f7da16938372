"""Reads an instance file. Here and in the families, a ValueError says what is wrong with one."""

import configparser
import re
from collections.abc import Collection
from pathlib import Path

from .splitting import KEY_MAP, DigitMap, parse_map
from .target import BUDGETS


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


class Instance:
    """A [curve] section, whose keys are up to the family, and the digit maps of [tables]."""

    def __init__(self, path: Path) -> None:
        require(
            re.fullmatch(r"\w+", path.stem, re.ASCII),
            "the file's name becomes part of C names, so use only letters, digits and underscores",
        )
        self.prefix = f"fastec_{path.stem}"
        config = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
        try:
            config.read_string(path.read_text("utf-8-sig", "replace"), path.name)
        except configparser.Error as error:
            raise ValueError(" ".join(error.message.split())) from None
        require("curve" in config, "there is no [curve] section")
        self.curve = dict(config["curve"])
        self.tables = dict(config["tables"]) if "tables" in config else {}
        for budget in self.tables:
            require(
                budget in (*BUDGETS[1:], "key"),
                f"[tables] has '{budget}', which is no table budget",
            )

    def allow_only(self, keys: Collection[str]) -> None:
        for key in self.curve:
            require(key in keys, f"[curve] has '{key}', which is none of {', '.join(keys)}")

    def text(self, key: str) -> str:
        require(self.curve.get(key), f"[curve] lacks '{key}'")
        return self.curve[key]

    def name(self, key: str) -> str:
        name = self.text(key)
        require(
            re.fullmatch(r"[\w-]+", name, re.ASCII),
            f"'{key}' must be one word of letters, digits, hyphens and underscores",
        )
        return name

    def number(self, key: str) -> int:
        """It may be broken by spaces, or over indented lines."""
        digits = "".join(self.text(key).split())
        try:
            return int(digits, 0)
        except ValueError:
            raise ValueError(f"'{key}' must be decimal, or hexadecimal after 0x") from None

    def digit_map(self, budget: str) -> DigitMap:
        require(budget in self.tables, f"[tables] lacks '{budget}'")
        return parse_map(self.tables[budget])

    def key_map(self) -> DigitMap:
        """For the table of a public key, under every budget."""
        return parse_map(self.tables.get("key", KEY_MAP))
