"""Runs the commands of docs/tutorial.md."""

import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Step:
    command: str
    shown: list[str]
    output: str = ""

    def missing_lines(self) -> list[str]:
        """What the page shows and the command did not print. "..." stands for any text."""
        printed = [" ".join(line.split()) for line in self.output.splitlines()]

        def was_printed(line: str) -> bool:
            pattern = ".*".join(re.escape(" ".join(part.split())) for part in line.split("..."))
            return any(re.fullmatch(pattern, candidate) for candidate in printed)

        return [line for line in self.shown if line and not was_printed(line)]


def read_steps() -> list[Step]:
    steps: list[Step] = []
    page = (ROOT / "docs/tutorial.md").read_text()
    for block in re.findall(r"^```console\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        for line in block.splitlines():
            if line.startswith("$ "):
                steps.append(Step(line.removeprefix("$ "), []))
            else:
                steps[-1].shown.append(line)
    return steps


def follow_tutorial(directory: Path, impex: Path) -> list[Step]:
    """Makes `directory` look like a built checkout, and runs every command in it."""
    (directory / "examples").symlink_to(ROOT / "examples")
    (directory / "build").symlink_to(impex.parent)
    steps = read_steps()
    # One shell runs them all, so that `cd` and `export` last. A form feed ends each output.
    script = "".join(f"{step.command}\nprintf '\\f'\n" for step in steps)
    shell = subprocess.run(["bash", "-e", "-c", script], cwd=directory, text=True,
                           stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if shell.returncode != 0:
        raise RuntimeError(f"a command of the tutorial failed:\n{shell.stdout}")
    for step, output in zip(steps, shell.stdout.split("\f")):
        step.output = output
    return steps
