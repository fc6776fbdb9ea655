"""Prints parts of typein's own games in faces that training never saw, and says how well they are read back.

Build first, with `cargo build --release --package typein --package typein-press`. `train` installs the fonts.
"""

import argparse
import json
import os
import re
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
GAMES = {
    "ti99": "ti99/games/towers.bas",
    "ti84ce": "ti8x/games/minesweeper.txt",
    "atari": "atari/games/invaders.bas",
    "c64": "commodore/games/bagels.bas",
}
LINES = 20


def fixed(typein: Path, page: Path, machine: str, *options: str) -> list[str]:
    """The lines of a page's program, without their blanks."""
    command = [str(typein), "fix", str(page), "--machine", machine, "--json", *options]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    listing: str = json.loads(report)["listing"] if report else ""
    return [line.replace(" ", "") for line in listing.splitlines()]


def code(line: str) -> str:
    """A line apart from its strings' insides and its remark."""
    return re.sub(r"REM.*", "REM", re.sub(r'"[^"]*("|$)', '""', line))


def measure(binaries: Path, machine: str, seeds: range, options: list[str], folder: Path) -> str:
    lines = [line for line in (ROOT / "crates" / GAMES[machine]).read_text().splitlines() if line.strip()]
    is_calculator = machine == "ti84ce"
    if is_calculator:
        lines = [":" + line.lstrip(": ") for line in lines if not line.startswith("PROGRAM:")]
    total = right = exact = whole = 0
    for seed in seeds:
        start = seed * 7 % (len(lines) - LINES)
        text = "\n".join(lines[start : start + LINES]) + "\n"
        (folder / "true.txt").write_text(text)
        press = [str(binaries / "typein-press"), "page", str(folder / "page.png"), "--seed", str(seed), *options]
        subprocess.run([*press, "--columns", "80" if is_calculator else "40"], input=text, text=True, check=True)
        truth = fixed(binaries / "typein", folder / "true.txt", machine, "--as-is")
        read = fixed(binaries / "typein", folder / "page.png", machine)
        total += len(truth)
        right += sum(code(line) in map(code, read) for line in truth)
        exact += sum(line in read for line in truth)
        whole += list(map(code, truth)) == list(map(code, read))
        if os.environ.get("DIFF"):
            print(
                seed,
                *(line for line in truth if line not in read),
                "--",
                *(x for x in read if x not in truth),
                sep="\n",
            )
    return f"{whole} of {len(seeds)} whole, code {100 * right / total:.1f}%, all of the line {100 * exact / total:.1f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binaries", type=Path, default=ROOT / "target/release")
    parser.add_argument("--pages", type=int, default=5, help="for each machine, as scans and again as photos")
    parser.add_argument("--seed", type=int, default=700, help="of the first page")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for index, machine in enumerate(GAMES):
            seeds = range(args.seed + index * args.pages, args.seed + (index + 1) * args.pages)
            for name, options in ("scans", []), ("photos", ["--photo"]):
                print(machine, name, measure(args.binaries, machine, seeds, options, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
