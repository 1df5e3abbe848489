"""The small inputs that commands.txt names."""

import math
import random

ROWS, COLUMNS = 60, 9


def write(folder):
    draw = random.Random(1).gauss
    labels = [row % 3 for row in range(ROWS)]
    signals = [[round(draw(label == column % 3, 1), 4) for column in range(COLUMNS)] for label in labels]
    atoms = [[draw(0, 1) for _ in range(COLUMNS)] for _ in range(14)]
    mask = [[int((row + column) % 7 > 0) for column in range(COLUMNS)] for row in range(ROWS)]

    def table(name, rows, delimiter=","):
        (folder / name).write_text("".join(delimiter.join(map(str, row)) + "\n" for row in rows))

    def image(name, pixel):
        table(name, [["P2", 24, 24, 255]] + [[int(pixel(x, y)) for x in range(24)] for y in range(24)], " ")

    table("x.csv", signals)
    table("atoms.csv", [[value / math.hypot(*atom) for value in atom] for atom in atoms])
    table("mask.csv", mask)
    table("labels.txt", [[label] for label in labels])
    table("gaps.csv", [[value if seen else "" for value, seen in zip(*pair)] for pair in zip(signals, mask)])
    table("years.csv", [range(2001, 2001 + COLUMNS)] + signals)
    table("x.libsvm", [[y] + [f"{i + 1}:{value}" for i, value in enumerate(x)] for x, y in zip(signals, labels)], " ")
    export = [[i, f"r{i}", f"class {labels[i]}"] + [str(v).replace(".", ",") for v in x] for i, x in enumerate(signals)]
    table("export.csv", [["", "id", "label", *"abcdefghi"]] + export, ";")
    image("image.pgm", lambda x, y: 120 + 90 * math.sin(0.4 * x + 0.02 * y * y) + draw(0, 3))
    image("holes.pgm", lambda x, y: 255 * ((3 * x + 7 * y) % 5 > 0))
