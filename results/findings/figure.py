"""The picture of all ten sides."""

from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .sides import KINDS, Side

# The colours are those of redqueen's own plots.
LOOKS = dict(
    zip(KINDS, [("#6E6E6E", "s"), ("#0072B2", "^"), ("#D55E00", "o"), ("#009E73", "D")], strict=True)
)
# Between the markers of one row, in rows.
SPACING = 0.16


def draw_side(axes: Axes, side: Side) -> None:
    measures = side.measures()
    for place, (kind, (colour, marker)) in enumerate(LOOKS.items()):
        heights = [row + (place - 1.5) * SPACING for row in range(len(measures))]
        scores = [row[place] for row in measures.values()]
        axes.plot(scores, heights, marker, color=colour, markersize=5, label=kind, clip_on=False)
        axes.hlines(heights[0], min(side.scores(kind)), max(side.scores(kind)), colour, linewidth=1.2)
    axes.axhspan(0.5, 1.5, color="#F3F3F3", zorder=0)
    axes.set_yticks(range(len(measures)), list(measures))
    axes.set_ylim(len(measures) - 0.5, -0.5)
    axes.xaxis.set_inverted(side.sign < 0)
    axes.set_title(f"{side}: {side.metric}", loc="left", fontsize="medium")
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)


def draw(sides: list[Side], file: Path) -> None:
    # Without a salt and with a date, the file would differ each time.
    with matplotlib.rc_context({"font.size": 9, "svg.hashsalt": "redqueen"}):
        figure = Figure(figsize=(8.5, 8.5), layout="constrained")
        panels = figure.subplots(len(sides) // 2, 2, sharey=True, squeeze=False, gridspec_kw={"hspace": 0.12})
        for axes, side in zip(panels.flat, sides, strict=True):
            draw_side(axes, side)
        figure.legend(
            *figure.axes[0].get_legend_handles_labels(),
            loc="outside upper center",
            ncols=len(KINDS),
            frameon=False,
            title="Further right is better. A line spans three runs.",
        )
        figure.savefig(file, metadata={"Date": None})
