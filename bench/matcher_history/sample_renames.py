#!/usr/bin/env python3
"""Prints renames and moves that `impex match` finds in real histories, for a reader to check.

Commits that edit C or C++ files are tried in a seeded random order, and each gives at most three
matches, so that one large rename cannot fill the sample.
"""

import argparse
import json
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SOURCES = ["*.c", "*.cc", "*.cpp", "*.h", "*.hpp"]

Match = dict[str, Any]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def is_rename_or_move(match: Match) -> bool:
    remarks = match["reason"].split("; ")[1:]
    is_function = "<declarations>" not in match["old"]
    return is_function and any(remark.startswith(("renamed", "moved")) for remark in remarks)


def sample(impex: Path, repository: Path, chance: random.Random) -> Iterator[tuple[str, Match]]:
    log = output_of("git", "-C", repository, "rev-list", "--first-parent", "HEAD", "--", *SOURCES)
    commits = log.split()
    chance.shuffle(commits)
    for commit in commits:
        result = output_of(impex, "-C", repository, "match", f"{commit}^", commit, "--format=json")
        matches = json.loads(result)["matches"] if result else []
        found = [match for match in matches if is_rename_or_move(match)]
        for match in chance.sample(found, min(len(found), 3)):
            yield commit, match


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--impex", type=Path, default=Path("build/impex"))
    parser.add_argument("--each", type=int, default=10, help="matches from each repository")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    for repository in arguments.repositories:
        matches = sample(arguments.impex, repository, random.Random(arguments.seed))
        for _, (commit, match) in zip(range(arguments.each), matches):
            subject = output_of("git", "-C", repository, "log", "-1", "--format=%s", commit).strip()
            doubt = ", doubtful" if match["doubtful"] else ""
            print(f"{repository.name} {commit[:10]} {subject}")
            print(f"  - {match['old']} in {match['old_file']}")
            print(f"  + {match['new']} in {match['new_file']}")
            print(f"  {match['kind']}{doubt}: {match['reason']}", flush=True)


if __name__ == "__main__":
    main()
