"""Several of redqueen's plots as the panels of one picture."""

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

SVG = "http://www.w3.org/2000/svg"
# For `--width`. Two panels stand abreast.
WIDTH = "110mm"
# Ten of a plot's own units make a pixel.
UNITS_A_PIXEL = 10
# From the middle of an axis label to a little below it, in those units.
LABEL_DEPTH = 130


def panel(file: Path, top: float = 0, bottom: float | None = None) -> Element:
    """A plot, or the strip of it between two heights."""
    plot = ElementTree.parse(file).getroot()
    _, _, width, height = map(float, plot.attrib["viewBox"].split())
    height = (height if bottom is None else bottom) - top
    plot.attrib |= {
        "viewBox": f"0 {top:g} {width:g} {height:g}",
        "width": f"{width:g}",
        "height": f"{height:g}",
    }
    return plot


def legend_top(file: Path, x_label: str) -> float:
    """The legend is all that lies below the label of the x axis."""
    texts = ElementTree.parse(file).iter(f"{{{SVG}}}text")
    return next(float(text.attrib["y"]) for text in texts if x_label in (text.text or "")) + LABEL_DEPTH


def join(panels: list[Element], title: str, file: Path) -> None:
    ElementTree.register_namespace("", SVG)
    width, top = float(panels[0].attrib["width"]), 0.0
    for first in range(0, len(panels), 2):
        for column, one in enumerate(panels[first : first + 2]):
            one.attrib |= {"x": f"{column * width:g}", "y": f"{top:g}"}
        top += max(float(one.attrib["height"]) for one in panels[first : first + 2])
    size = {"width": f"{2 * width / UNITS_A_PIXEL:g}", "height": f"{top / UNITS_A_PIXEL:g}"}
    picture = Element(f"{{{SVG}}}svg", size, viewBox=f"0 0 {2 * width:g} {top:g}")
    ElementTree.SubElement(picture, f"{{{SVG}}}title").text = title
    ElementTree.SubElement(picture, f"{{{SVG}}}rect", width="100%", height="100%", fill="white")
    picture.extend(panels)
    ElementTree.ElementTree(picture).write(file, encoding="utf-8")
