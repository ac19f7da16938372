"""The few elements of SVG that the plots need."""

from collections.abc import Iterable
from html import escape

GRID = "#e4e4e4"


def element(tag: str, content: str = "", **attributes: object) -> str:
    listed = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in attributes.items())
    return f"<{tag}{listed}>{content}</{tag}>" if content else f"<{tag}{listed}/>"


def label(text: str, x: float, y: float, anchor: str = "middle", **more: object) -> str:
    return element("text", escape(text), x=x, y=y, text_anchor=anchor, **more)


def picture(title: str, width: int, height: int, parts: Iterable[str]) -> str:
    ground = element("rect", width=width, height=height, fill="white")
    heading = label(title, width / 2, 24, font_size=15)
    svg = element(
        "svg",
        "\n".join(["", ground, heading, *parts, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family="Helvetica, Arial, DejaVu Sans, sans-serif",
        font_size=12,
    )
    return svg + "\n"
