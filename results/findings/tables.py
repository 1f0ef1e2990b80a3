"""Markdown tables, and their places in the README."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

BLOCK = re.compile(r"<!-- make\.py: (\S+) -->\n.*?<!-- end -->", re.DOTALL)


def number(value: float, sign: str = "") -> str:
    """To three digits, or whole if it has more."""
    decimals = sum(abs(value) < limit for limit in (100, 10, 1))
    return f"{value:{sign}z.{decimals}f}".replace("-", "−")


def spread(values: Sequence[float]) -> str:
    """The median, and the range if there are several."""
    extremes = f" ({number(min(values))} to {number(max(values))})" if len(values) > 1 else ""
    return number(median(values)) + extremes


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in (header, *rows)]
    lines.insert(1, "|---" * len(header) + "|\n")
    return "".join(lines)


def fill(page: Path, blocks: dict[str, str]) -> None:
    """Puts each block between the markers that bear its name."""
    text = page.read_text("utf-8")
    if odd := set(BLOCK.findall(text)) ^ set(blocks):
        raise SystemExit(f"error: {page}: the markers and the tables differ in {', '.join(sorted(odd))}")
    filled = BLOCK.sub(lambda found: f"<!-- make.py: {found[1]} -->\n{blocks[found[1]]}<!-- end -->", text)
    page.write_text(filled, "utf-8", newline="\n")
