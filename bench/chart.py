"""Ratios as an SVG bar chart on a logarithmic axis, where twice and half as fast are bars of one length."""

import math
import re
from xml.etree.ElementTree import Element, SubElement, tostring

from results import Ratio

# Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#999999"]
BAR_HEIGHT = 13
GROUP_GAP = 9
PLOT_WIDTH = 520
LINE_HEIGHT = 18
MARGIN = 14
VALUE_WIDTH = 44
CHARACTER_WIDTH = 7


def add(parent: Element, tag: str, text: str = "", **attributes: float | str) -> None:
    values = {name.replace("_", "-"): value if isinstance(value, str) else f"{value:.1f}" for name, value in attributes.items()}
    # XML has no way to write these characters, and a file's name may hold them.
    SubElement(parent, tag, values).text = re.sub("[\x00-\x1f\ud800-\udfff]", "\ufffd", text)


def chart_svg(title: str, series: list[str], groups: list[tuple[str, list[Ratio | None]]]) -> str:
    """Each group has a bar for each series."""
    values = [1.0, *(value for _, ratios in groups for ratio in ratios if ratio for value in ratio.rounds)]
    lowest, highest = math.floor(math.log2(min(values))), math.ceil(math.log2(max(values)))
    highest = max(highest, lowest + 1)
    names_end = MARGIN + CHARACTER_WIDTH * max(len(name) for name, _ in groups)
    left = names_end + VALUE_WIDTH
    top = MARGIN + LINE_HEIGHT * (len(series) + 1) + GROUP_GAP
    group_height = BAR_HEIGHT * len(series) + GROUP_GAP
    bottom = top + group_height * len(groups)
    width = max(left + PLOT_WIDTH + VALUE_WIDTH, *(CHARACTER_WIDTH * len(text) + 3 * MARGIN for text in [title, *series]))
    height = bottom + LINE_HEIGHT + MARGIN

    def x_of(value: float) -> float:
        return left + PLOT_WIDTH * (math.log2(value) - lowest) / (highest - lowest)

    size = {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "sans-serif", "font-size": "12", **size})
    add(svg, "rect", width=width, height=height, fill="white")
    add(svg, "text", title, x=MARGIN, y=MARGIN + 10, font_weight="bold")
    for index, label in enumerate(series):
        y = MARGIN + LINE_HEIGHT * (index + 1)
        add(svg, "rect", x=MARGIN, y=y + 1, width=10, height=10, fill=COLOURS[index % len(COLOURS)])
        add(svg, "text", label, x=MARGIN + 16, y=y + 10)
    for power in range(lowest, highest + 1):
        x = x_of(2.0**power)
        add(svg, "line", x1=x, x2=x, y1=top, y2=bottom, stroke="#dddddd" if power else "black")
        tick = f"{2**power}\u00d7" if power >= 0 else f"1/{2**-power}"
        add(svg, "text", tick, x=x, y=bottom + LINE_HEIGHT - 3, text_anchor="middle")

    for number, (name, ratios) in enumerate(groups):
        group_top = top + group_height * number
        add(svg, "text", name, x=names_end, y=group_top + group_height / 2 + 4, text_anchor="end")
        for index, ratio in enumerate(ratios):
            middle = group_top + GROUP_GAP / 2 + BAR_HEIGHT * (index + 0.5)
            colour = COLOURS[index % len(COLOURS)]
            if not ratio:
                add(svg, "text", "failed", x=x_of(1) + 4, y=middle + 3.5, font_size="10", fill=colour)
                continue
            begin, end = sorted([x_of(1), x_of(ratio.median)])
            add(svg, "rect", x=begin, y=middle - BAR_HEIGHT / 2 + 1, width=end - begin, height=BAR_HEIGHT - 2, fill=colour)
            add(svg, "line", x1=x_of(ratio.low), x2=x_of(ratio.high), y1=middle, y2=middle, stroke="black")
            x, anchor = (x_of(ratio.high) + 4, "start") if ratio.median >= 1 else (x_of(ratio.low) - 4, "end")
            add(svg, "text", f"{ratio.median:.2f}", x=x, y=middle + 3.5, font_size="10", text_anchor=anchor)
    return tostring(svg, encoding="unicode") + "\n"
