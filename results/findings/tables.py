"""Markdown tables, and their places in the README."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

BLOCK = re.compile(r"<!-- make\.py: (\S+) -->\n.*?<!-- end -->", re.DOTALL)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|\n")
    return "".join(lines)


def code(*names: object) -> str:
    return ", ".join(f"`{name}`" for name in names)


def fill(page: Path, blocks: dict[str, str]) -> None:
    """Puts each block between the markers that bear its name."""
    text = page.read_text("utf-8")
    if odd := set(BLOCK.findall(text)) ^ set(blocks):
        raise SystemExit(f"error: {page}: the markers and the tables differ in {code(*sorted(odd))}")
    filled = BLOCK.sub(lambda found: f"<!-- make.py: {found[1]} -->\n{blocks[found[1]]}<!-- end -->", text)
    page.write_text(filled, "utf-8", newline="\n")
