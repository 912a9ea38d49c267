"""Turns a benchmark's figures into ratios, a table and a chart."""

import html
import math
import statistics
from dataclasses import dataclass

MAX_RATIO = 10.0

# For each program, each configuration's figure, if its result was right.
Figures = dict[str, dict[str, float]]


@dataclass
class Comparison:
    """The first configuration against each other one, and their best."""

    title: str
    floor: float
    names: list[str]
    figures: Figures

    def ratios(self, rivals: list[str]) -> dict[str, float]:
        ratios = {}
        for program, row in self.figures.items():
            theirs = [row[name] for name in rivals if name in row]
            if theirs and self.names[0] in row:
                ratio = (max(min(theirs), self.floor)
                         / max(row[self.names[0]], self.floor))
                ratios[program] = min(max(ratio, 1 / MAX_RATIO), MAX_RATIO)
        return ratios

    def summary(self, rivals: list[str]) -> str:
        ratios = self.ratios(rivals)
        if not ratios:
            return "no figures"
        worst = min(ratios, key=ratios.__getitem__)
        return (f"geometric mean "
                f"{statistics.geometric_mean(ratios.values()):.2f}x, median "
                f"{statistics.median(ratios.values()):.2f}x, worst "
                f"{ratios[worst]:.2f}x ({worst})")

    def table(self) -> str:
        rivals = self.names[1:]
        ratios = self.ratios(rivals)
        rows = [["program", *self.names, "ratio"]]
        for program, row in self.figures.items():
            rows.append(
                [program]
                + [f"{row[name]:,.0f}" if name in row else "-"
                   for name in self.names]
                + [f"{ratios[program]:.2f}" if program in ratios else "-"])
        widths = [max(map(len, column)) for column in zip(*rows)]
        rows.insert(1, ["-" * widths[0]]
                    + ["-" * (width - 1) + ":" for width in widths[1:]])
        lines = [f"{self.title}:", ""]
        for cells in rows:
            padded = [cells[0].ljust(widths[0]),
                      *map(str.rjust, cells[1:], widths[1:])]
            lines.append(f"| {' | '.join(padded)} |")
        lines.append("")
        lines += [f"- {self.names[0]} against {name}: {self.summary([name])}"
                  for name in rivals]
        if len(rivals) > 1:
            lines.append(f"- against the best of them: {self.summary(rivals)}")
        return "\n".join(lines) + "\n"

    def chart(self) -> str:
        """Bars on a logarithmic scale, from a line at 1x."""
        ratios = self.ratios(self.names[1:])
        axis, decade, pitch, top = 400, 200, 18, 36
        height = top + pitch * len(ratios) + 10
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="660" '
            f'height="{height}" font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            f'<text x="10" y="20" font-weight="bold">{self.title}: the best '
            f'other figure over that of {html.escape(self.names[0])}</text>']
        for i, program in enumerate(sorted(ratios, key=lambda p: -ratios[p])):
            end = axis + decade * math.log10(ratios[program])
            y = top + pitch * i
            parts += [
                f'<text x="10" y="{y + 11}">{html.escape(program)}</text>',
                f'<rect x="{min(axis, end):.1f}" y="{y}" height="14" '
                f'width="{abs(end - axis):.1f}" '
                f'fill="{"#2b7bba" if end >= axis else "#d9730d"}"/>',
                f'<text x="{max(axis, end) + 5:.1f}" y="{y + 11}">'
                f'{ratios[program]:.2f}x</text>']
        parts += [f'<path d="M{axis} {top - 4}V{height - 8}" stroke="#444"/>',
                  "</svg>"]
        return "\n".join(parts) + "\n"
