"""Writes the rows of a comparison as JSON, a Markdown table and a chart."""
import json
from dataclasses import asdict, dataclass
from html import escape
from pathlib import Path

COLOURS = ["#1b6ca8", "#e08a1e", "#5aa9e6", "#f2c078"]


@dataclass
class Row:
    work: str
    unit: str
    """What a figure means, such as "× OpenBLAS"."""
    target: float | None
    figures: list[float]
    """One per JVM."""
    notes: list[str]
    at_most: bool = False

    def meets(self, figure: float) -> bool:
        return self.target is None or (figure <= self.target if self.at_most else figure >= self.target)

    def line(self) -> str:
        target = "" if self.target is None else f"{'≤' if self.at_most else '≥'} {self.target:g}"
        cells = [f"{figure:.{0 if figure >= 100 else 2}f}{'' if self.meets(figure) else ' ✗'}{note and f' ({note})'}"
                 for figure, note in zip(self.figures, self.notes)]
        return f"| {self.work} | {self.unit} | {target} | {' | '.join(cells)} |"


def write(folder: Path, setting: dict[str, str], names: list[str], rows: list[Row]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "compare.json").write_text(json.dumps({"setting": setting, "jvms": names, "rows": [asdict(row) for row in rows]}, indent=1))
    head = [f"- {key}: {value}" for key, value in setting.items()]
    head += ["", f"| Work | Figure | Target | {' | '.join(names)} |", "|---" * (3 + len(names)) + "|"]
    (folder / "compare.md").write_text("\n".join(head + [row.line() for row in rows]) + "\n", encoding="utf-8")
    (folder / "compare.svg").write_text(chart(names, [row for row in rows if row.unit == "× OpenBLAS"]), encoding="utf-8")


def chart(names: list[str], rows: list[Row]) -> str:
    left, unit, bar, top = 190, 160, 7, 50
    pitch = bar * len(names) + 8
    bottom = top + pitch * len(rows)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{bottom + 40}" font-family="sans-serif" font-size="12">',
             '<rect width="100%" height="100%" fill="white"/>',
             '<text x="10" y="18">Speed over OpenBLAS, one thread. A black tick marks the target.</text>']
    for i, name in enumerate(names):
        parts.append(f'<text x="{10 + 175 * i}" y="38" fill="{COLOURS[i % 4]}">■ {escape(name)}</text>')
    for ratio in range(4):
        x = left + ratio * unit
        parts.append(f'<path d="M{x} {top}V{bottom}" stroke="#bbb"/><text x="{x - 7}" y="{bottom + 16}">{ratio}×</text>')
    for r, row in enumerate(rows):
        y = top + r * pitch
        parts.append(f'<text x="{left - 6}" y="{y + pitch / 2}" text-anchor="end">{escape(row.work)}</text>')
        for i, figure in enumerate(row.figures):
            parts.append(f'<rect x="{left}" y="{y + i * bar}" width="{min(figure, 3.25) * unit:.0f}" height="{bar - 1}" fill="{COLOURS[i % 4]}"/>')
        parts.append(f'<path d="M{left + row.target * unit:.0f} {y}v{pitch - 8}" stroke="black" stroke-width="2"/>')
    return "\n".join(parts + ["</svg>\n"])
