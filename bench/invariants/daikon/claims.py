"""Parses invariants as Daikon prints them, and evaluates them on a sample."""

import math
import operator
import re
from dataclasses import dataclass
from typing import Any, Callable

from traces import STRING, Sample, parse_value

# ("variable", name), ("constant", value), ("size", sequence), ("last", sequence), or
# ("element", sequence, index, offset).
Term = tuple[Any, ...]

RELATIONS: dict[str, Callable[[Any, Any], bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
RELATION = "(==|!=|<=|>=|<|>)"


@dataclass(frozen=True)
class Claim:
    kind: str
    terms: tuple[Term, ...]
    detail: Any = None  # A relation, the listed values, or the coefficients.


def parse_term(text: str, is_orig: bool = False) -> Term:
    if re.match(r'["\[\d]|-\d|(null|true|false)$', text):
        return ("constant", parse_value(text))
    if text.endswith(")-1"):
        return ("last", parse_term(text[:-2], is_orig)[1])
    if call := re.fullmatch(r"(orig|post|size)\((.*)\)", text):
        if call[1] == "size":
            return ("size", parse_term(call[2], is_orig))
        return parse_term(call[2], call[1] == "orig")
    if subscript := re.fullmatch(r"([^\[]+)\[(.+?)(-1)?\]", text):
        sequence = parse_term(subscript[1] + "[]", is_orig)
        return ("element", sequence, parse_term(subscript[2], is_orig), -1 if subscript[3] else 0)
    return ("variable", f"orig({text})" if is_orig else text)


def parse_linear(text: str, is_orig: bool) -> Claim:
    terms, factors = [], []
    for sign, factor, name in re.findall(r"([+-]) (?:(\S+) \* )?(\S+)", "+ " + text):
        terms.append(parse_term(name, is_orig))
        factors.append(float(sign + (factor or "1")))
    return Claim("linear", tuple(terms), tuple(factors))


def parse_claim(text: str, is_orig: bool = False) -> Claim:
    """With is_orig, an invariant of an entry as it reads at the exit."""

    def claim(kind: str, names: list[str], detail: Any = None) -> Claim:
        return Claim(kind, tuple(parse_term(name, is_orig) for name in names), detail)

    if match := re.fullmatch(r"(\S+)( elements)? one of \{ (.*) \}", text):
        values = re.findall(STRING + r"|\[.*?\]|[^\s,]+", match[3])
        kind = "elements one of" if match[2] else "one of"
        return claim(kind, [match[1]], frozenset(map(parse_value, values)))
    properties = "(has only one value|is a power of 2|elements are equal)"
    if match := re.fullmatch(rf"(\S+) {properties}", text):
        return claim(match[2], [match[1]])
    if match := re.fullmatch(r"(\S+) sorted by " + RELATION, text):
        return claim("sorted", [match[1]], match[2])
    if match := re.fullmatch(r"(\S+) (in|is the reverse of) (\S+)", text):
        return claim(match[2], [match[1], match[3]])
    if match := re.fullmatch(r"(\S+) % (\S+) == 0", text):
        return claim("divides", [match[1], match[2]])
    if match := re.fullmatch(r"(\S+) == (\S+)\*\*2", text):
        return claim("square", [match[1], match[2]])
    if match := re.fullmatch(rf"(\S+) {RELATION} (\S+) \((elementwise|lexically)\)", text):
        return claim(match[4], [match[1], match[3]], match[2])
    if match := re.fullmatch(rf"(\S+)( elements)? {RELATION} (.*)", text):
        return claim("elements" if match[2] else "comparison", [match[1], match[4]], match[3])
    if text.endswith(" == 0"):
        return parse_linear(text.removesuffix(" == 0"), is_orig)
    raise ValueError(f"cannot parse the invariant {text}")


def value_of(term: Term, sample: Sample) -> Any:
    """Raises KeyError for a missing variable, and IndexError for a bad subscript."""
    if term[0] in ("constant", "variable"):
        return term[1] if term[0] == "constant" else sample[term[1]]
    sequence = value_of(term[1], sample)
    if term[0] in ("size", "last"):
        return len(sequence) - (term[0] == "last")
    index = value_of(term[2], sample) + term[3]
    return sequence[index if index >= 0 else len(sequence)]


def holds_of_numbers(claim: Claim, numbers: tuple[Any, ...]) -> bool:
    if claim.kind == "linear":
        terms = [factor * number for factor, number in zip(claim.detail, numbers)]
        is_exact = all(isinstance(number, int) for number in numbers)
        return bool(abs(sum(terms)) <= (0 if is_exact else 1e-4 * sum(map(abs, terms))))
    if claim.kind == "divides":
        return bool(numbers[0] % numbers[1] == 0)
    if claim.kind == "square":
        return math.isclose(numbers[0], numbers[1] ** 2, rel_tol=1e-4)
    return RELATIONS[claim.detail](*numbers)


def holds(claim: Claim, values: list[Any]) -> bool:
    """For the values of its terms in one sample. "Has only one value" needs more than that."""
    first, last = values[0], values[-1]
    checks: dict[str, Callable[[], Any]] = {
        "one of": lambda: first in claim.detail,
        "elements one of": lambda: set(first) <= claim.detail,
        "is a power of 2": lambda: first > 0 and first.bit_count() == 1,
        "elements are equal": lambda: len(set(first)) <= 1,
        "sorted": lambda: all(map(RELATIONS[claim.detail], first, first[1:])),
        "in": lambda: first in last,
        "is the reverse of": lambda: first == last[::-1],
        "elements": lambda: all(RELATIONS[claim.detail](element, last) for element in first),
        "comparison": lambda: RELATIONS[claim.detail](first, last),
        "lexically": lambda: RELATIONS[claim.detail](first, last),
    }
    if claim.kind in checks:
        return bool(checks[claim.kind]())
    if not isinstance(first, tuple):
        return holds_of_numbers(claim, tuple(values))
    columns = [value if isinstance(value, tuple) else (value,) * len(first) for value in values]
    have_one_length = all(len(column) == len(first) for column in columns)
    return have_one_length and all(holds_of_numbers(claim, numbers) for numbers in zip(*columns))


def is_true_on(claim: Claim, samples: list[Sample]) -> bool:
    """In each sample that has its variables, of which there must be one."""
    rows = []
    for sample in samples:
        try:
            rows.append([value_of(term, sample) for term in claim.terms])
        except KeyError:
            continue
        except IndexError:
            return False
    if claim.kind == "has only one value":
        return len({row[0] for row in rows}) == 1
    return bool(rows) and all(holds(claim, row) for row in rows)
