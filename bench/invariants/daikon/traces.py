"""Reads a Daikon trace into memory, independently of impex, so that claims can be checked on it."""

import gzip
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

Sample = dict[str, Any]  # A variable that is missing has no key.

STRING = r'"(?:[^"\\]|\\.)*"'


def parse_value(text: str) -> Any:
    if text.startswith('"'):
        return text[1:-1].encode("latin-1").decode("unicode_escape")
    if text.startswith("["):
        words = re.findall(STRING + r"|[^\s,]+", text[1:-1])
        return tuple(word if word in ("false", "true") else parse_value(word) for word in words)
    if text in ("null", "false", "true"):
        return int(text == "true")
    if re.fullmatch(r"-?\d+|0x[\da-f]+", text):
        return int(text, 0)
    if re.fullmatch(r"-?(\d[\d.]*(e[-+]?\d+)?|inf|infinity|nan)", text.lower()):
        return float(text)
    return text  # Daikon prints the strings of an array without quotes.


def read_samples(path: Path) -> dict[str, list[Sample]]:
    """The samples of each point, also of combined exits and of the outcomes of a result."""
    samples: dict[str, list[Sample]] = defaultdict(list)
    entries: dict[tuple[str, str], Sample] = {}
    text = re.sub(r"(?m)^#.*\n", "", gzip.decompress(path.read_bytes()).decode("latin-1"))
    for record in text.split("\n\n"):
        lines = record.strip("\n").split("\n")
        if ":::" not in lines[0]:
            continue
        function, tag = lines[0].split(":::")
        nonce = lines[2]
        sample = {
            name.replace("[..]", "[]"): parse_value(value)
            for name, value in zip(lines[3::3], lines[4::3])
            if "nonsensical" not in value and "uninit" not in value
        }
        if tag == "ENTER":
            entries[function, nonce] = sample
            continue
        entry = entries.pop((function, nonce))
        sample |= {f"orig({name})": value for name, value in entry.items()}
        outcome = "return == true" if sample.get("return") else "not(return == true)"
        samples[f"{function}:::ENTER"].append(entry)
        for suffix in {tag, "EXIT", f'EXIT;condition="{outcome}"'}:
            samples[f"{function}:::{suffix}"].append(sample)
    return samples
