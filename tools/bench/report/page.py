"""Rewrites the figures in docs/performance.md."""

from .results import Result
from .workshop import ROOT, BenchError

PAGE = ROOT / "docs" / "performance.md"


def update(result: Result) -> None:
    """Replaces what stands between the result's markers, and writes the files that it links to."""
    opening, closing = f"<!-- {result.name} -->\n", "<!-- end -->\n"
    before, opened, rest = PAGE.read_text().partition(opening)
    _, closed, after = rest.partition(closing)
    if not (opened and closed):
        raise BenchError(f"{PAGE} has no place for '{result.name}'")
    PAGE.write_text(f"{before}{opening}\n{result.markdown()}\n\n{closing}{after}")
    for name, text in result.files().items():
        (PAGE.parent / name).write_text(text)
