"""Ties each number in a notebook's prose to a cell that computes or sets it."""

import html
import re
from collections.abc import Iterator
from decimal import Decimal

from nbformat import NotebookNode

NUMBER = re.compile(
    r"(?<![\d.])(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[-+]?\d+)?"
)
# A minus that follows no operand is a sign; any other is a subtraction.
ENDS_IN_SIGN = re.compile(r"(?:[=(\[,&$≈]\s*|\\approx\s*|[A-Za-z]{2}\s)[-−]$")
# "a slope of about", just before a number
NAMED = re.compile(r"([A-Za-z]{4,}) (?:of|is|was) (?:about |only |now )?\$?[-−]?$")
PER_CENT = ("%", r"\%")
LINE = re.compile(r"\$(?:[^$=]*(?:=|\\approx) *)?(-?\d ?[a-z] [-+] \d)\$")
LIST = r"\d+(?:\.\d+)?(?:(?:,| and| to| or)\s\d+(?:\.\d+)?)*"
NOT_A_RESULT = re.compile(
    "|".join(
        [
            r"```.*?```",
            r"`[^`\n]*`",
            r"\]\([^)]*\)",
            r"\\tag\{[^}]*\}",
            r"\[\dpt\]",
            r"_\{[^}]*\}",
            r"10\^\{?-?\d*\}?",
            r"^(?:# )?\d+\. ",  # a chapter's number, or a list item's
            rf"\b(?:chapter|class|equation|exercise|figure|section|tutorial)s?\s{LIST}",
            r"\b(?:CISC|ECE|float)\s?\d+",
            r"\b(?:1[6-9]|20)\d\d(?![.,]?\d)",  # years
            r"about \d+ (?:minutes|words)",
        ]
    ),
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)


def _numbers(text: str) -> Iterator[tuple[Decimal, str, re.Match[str]]]:
    for found in NUMBER.finditer(text):
        yield Decimal(found[0].replace(",", "")), text[: found.start()][-12:], found


def _printed(cell: NotebookNode) -> list[str]:
    """Return the text of each output that a reader sees as text."""
    texts = []
    for output in cell.outputs:
        data = output.get("data", {})
        page = data.get("text/html")
        if page and "<iframe" not in page:
            texts.append(html.unescape(re.sub(r"<style.*?</style>|<[^>]*>", " ", page)))
        elif not page and "image/png" not in data:
            texts.append(output.get("text") or data.get("text/plain", ""))
    return texts


def _shown(cell: NotebookNode) -> str:
    """Return a code cell's code, without comments, and all that it prints."""
    return "\n".join(
        [re.sub(r"#.*", "", cell.source).replace("_", ""), *_printed(cell)]
    )


def _values(text: str) -> set[Decimal]:
    return {
        -value if before.rstrip(" ").endswith(("-", "−")) else value
        for value, before, _ in _numbers(text)
    }


def _prose(cell: NotebookNode) -> str:
    if cell.cell_type == "markdown":
        return cell.source
    return cell.metadata.get("mystnb", {}).get("image", {}).get("alt", "")


def _sections(notebook: NotebookNode) -> list[list[NotebookNode]]:
    """Split at each main heading and at each exercise."""
    sections: list[list[NotebookNode]] = [[]]
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and re.match("## |### Exercise", cell.source):
            sections.append([])
        sections[-1].append(cell)
    return sections


def _rounds_to(
    quoted: Decimal, values: set[Decimal], negative: bool, percent: bool
) -> bool:
    half = Decimal(5).scaleb(int(quoted.as_tuple().exponent) - 1)
    return any(
        abs(abs(value) * scale - quoted) <= half and (value < 0 or not negative)
        for value in values
        for scale in ([1, 100] if percent else [1])
    )


def _is_result(number: re.Match[str]) -> bool:
    """Say whether to check a number. Formulas are full of single digits that aren't."""
    before, after = number.string[: number.start()], number.string[number.end() :]
    ends_equality = re.search(r"=\s*-?$", before) and after.startswith("$")
    is_digit = len(number[0]) == 1 and not after.startswith(PER_CENT)
    return not is_digit or bool(ends_equality and number[0] not in "01")


def _untied_lines(text: str, cells: list[NotebookNode]) -> list[str]:
    """List the quoted lines, such as 2a + 6, that no cell shows in that form."""
    shown = re.sub(r"[\s*{}]", "", "".join(map(_shown, cells))).replace("−", "-")
    return [
        f"[{line}]" for line in LINE.findall(text) if "".join(line.split()) not in shown
    ]


def _named(noun: str, code: list[NotebookNode]) -> set[Decimal]:
    """Return the numbers that are printed after a word, or in a table that has it."""
    texts = []
    for output in (output for cell in code for output in _printed(cell)):
        for label in re.finditer(rf"(?i)\b{noun}s?\b(.*)", output):
            following = re.search(r"-?\d(?:(?![A-Za-z]{3}).)*", label[1])
            texts.append(following[0] if following else output)
    return _values("\n".join(texts))


def untied_in(prose: str, code: list[NotebookNode]) -> list[str]:
    """List the numbers in some prose that none of these cells backs, with context.

    If the prose says "a slope of 2.5", and a cell prints the word "slope", the number
    must be one that is printed beside that word.
    """
    text = NOT_A_RESULT.sub(" ", prose.replace("{,}", ","))
    values, untied = _values("\n".join(map(_shown, code))), []
    for quoted, before, found in _numbers(text):
        after = text[found.end() :][:12]
        negative = bool(ENDS_IN_SIGN.search(before))
        percent = after.startswith(PER_CENT)
        noun = NAMED.search(text[: found.start()][-60:])
        allowed = (noun and _named(noun[1], code)) or values
        if _is_result(found) and not _rounds_to(quoted, allowed, negative, percent):
            untied.append(f"{before}[{found[0]}]{after}".replace("\n", " "))
    return untied + _untied_lines(text, code)


def untied_numbers(notebook: NotebookNode) -> list[str]:
    """List the numbers in a notebook's prose that no cell of their section backs.

    The opening, and a section without code, may draw on any cell of the notebook.
    """
    all_code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    untied = []
    for position, cells in enumerate(_sections(notebook)):
        code = [cell for cell in cells if cell.cell_type == "code"]
        code = code if code and position > 0 else all_code
        untied += untied_in("\n".join(map(_prose, cells)), code)
    return untied
