"""Prints programs as a magazine would, ages the pages, and has three OCR engines read them back.

Usage: pages.py FOLDER. The programs are FOLDER/programs/SET/NAME.txt. Each that is printed gives
FOLDER/pages/SET/NAME.ENGINE.txt, or NAME.picture.png for typein's own reader.
Needs Pillow, and from Debian: tesseract-ocr ocrad gocr fonts-liberation fonts-dejavu-core fonts-freefont-ttf.
"""

import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import cycle
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

CELL = (20, 36)
DOT_FONT = Path(__file__).parents[2] / "crates/ti8x/src/font-large.txt"
OUTLINE_FONTS = ("LiberationMono-Regular.ttf", "DejaVuSansMono.ttf", "FreeMonoBold.ttf", "LiberationMono-Bold.ttf")
ENGINES = {
    "tesseract": "tesseract {} - --psm 6 --dpi 300",
    "ocrad": "ocrad --format=utf8 {}",
    "gocr": "gocr -f UTF8 -i {}",
}
READERS = ("tesseract", "ocrad", "picture", "tesseract", "gocr")
# How many lines are printed for each family in each set, and how long a program may be.
LINES = {
    "fit": {"c64": 3000, "vic20": 700, "ti99xb": 1600, "atari": 1000},
    "test": {"c64": 1300, "ti99xb": 900, "atari": 700, "ti84ce": 400},
}
LENGTHS = range(12, 131)


@dataclass(frozen=True)
class Press:
    """How one page is printed and aged."""

    font: str | None  # None is a dot-matrix printer.
    slashed: bool
    columns: int
    hanging: bool
    blur: float
    grain: float
    threshold: int

    @staticmethod
    def draw(chance: random.Random, is_ascii: bool) -> "Press":
        fonts = (*OUTLINE_FONTS, None) if is_ascii else ("DejaVuSansMono.ttf",)
        return Press(
            font=chance.choice(fonts),
            slashed=chance.random() < 0.35,
            columns=chance.choice((38, 40, 40, 60, 80)),
            hanging=chance.random() < 0.5,
            blur=chance.uniform(0.7, 1.3),
            grain=chance.uniform(0.05, 0.25),
            threshold=chance.randint(95, 130),
        )


@cache
def dot_glyphs() -> dict[str, list[str]]:
    glyphs = {}
    for band in DOT_FONT.read_text().split("\n\n"):
        names, *rows = (row.split() for row in band.splitlines())
        glyphs.update({name: [row[at] for row in rows] for at, name in enumerate(names[1:])})
    return glyphs


@cache
def glyph(character: str, font: str | None, slashed: bool) -> Image.Image:
    cell = Image.new("L", CELL)
    pen = ImageDraw.Draw(cell)
    is_slashed = character == "0" and slashed
    if font is None:
        dots = dot_glyphs().get("O" if character == "0" else character, [])
        places = {(x, y) for y, row in enumerate(dots) for x, dot in enumerate(row) if dot == "#"}
        for x, y in places | ({(1, 4), (2, 3), (3, 2)} if is_slashed else set()):
            pen.circle((3.5 + 3.1 * x, 6 + 3.2 * y), 1.9, fill=255)
    else:
        shape = "O" if is_slashed else character
        pen.text((0, 27), shape, font=ImageFont.truetype(font, 32), fill=255, anchor="ls")
        if is_slashed:
            pen.line((4, 27, 16, 5), fill=255, width=2)
    return cell


def wrapped(listing: str, press: Press) -> Iterator[str]:
    for line in listing.splitlines():
        indent = min(len(line.split(" ")[0]) + 1, 6) if press.hanging else 0
        yield line[: press.columns]
        for start in range(press.columns, len(line), press.columns - indent):
            yield " " * indent + line[start : start + press.columns - indent]


def page(listing: str, press: Press, chance: random.Random) -> Image.Image:
    rows = list(wrapped(listing, press))
    ink = Image.new("L", (CELL[0] * (max(map(len, rows)) + 4), CELL[1] * (len(rows) + 2)))
    for y, row in enumerate(rows, 1):
        for x, character in enumerate(row, 2):
            ink.paste(chance.randint(215, 255), (x * CELL[0], y * CELL[1]), glyph(character, press.font, press.slashed))
    ink = ink.filter(ImageFilter.GaussianBlur(press.blur))
    size = (ink.width // 3, ink.height // 3)
    noise = Image.frombytes("L", size, chance.randbytes(size[0] * size[1])).resize(ink.size, Image.Resampling.BILINEAR)
    aged = ImageChops.add(ink, noise.point(lambda level: level * press.grain), offset=-round(128 * press.grain))
    return aged.point(lambda level: 0 if level > press.threshold else 255)


def read(picture: Image.Image, engine: str) -> str:
    with tempfile.NamedTemporaryFile(suffix=".pgm") as file:
        picture.save(file.name)
        command = ENGINES[engine].format(file.name).split()
        done = subprocess.run(command, capture_output=True, check=True, env=os.environ | {"OMP_THREAD_LIMIT": "1"})
    return done.stdout.decode(errors="replace")


def chosen(programs: Path, machine: str, lines: int) -> Iterator[Path]:
    paths = sorted(programs.glob(f"{machine}~*.txt"))
    random.Random(0).shuffle(paths)
    for path in paths:
        length = len(path.read_text().splitlines())
        if length in LENGTHS and lines > 0:
            lines -= length
            yield path


def main(folder: Path) -> None:
    for name, families in LINES.items():
        pages = folder / "pages" / name
        pages.mkdir(parents=True, exist_ok=True)
        for machine, lines in families.items():
            for path, reader in zip(chosen(folder / "programs" / name, machine, lines), cycle(READERS)):
                result = pages / f"{path.stem}.{reader}.{'txt' if reader in ENGINES else 'png'}"
                if result.exists():
                    continue
                listing, chance = path.read_text(), random.Random(path.stem)
                picture = page(listing, Press.draw(chance, machine != "ti84ce"), chance)
                if reader in ENGINES:
                    result.write_text(read(picture, reader))
                else:
                    picture.save(result)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
