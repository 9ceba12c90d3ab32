"""The grammar that Netica and Hugin share: `kind name { field = value; inner blocks }`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.formats.syntax.messages import cut_off, fault, out_of_place
from engine.formats.syntax.tokens import ESCAPED_STRING, Scanner, Syntax
from engine.model import check_nesting, check_text_length, quoted

_STRING = re.compile(ESCAPED_STRING)
_EXPRESSION_FIELDS = ("model_data", "equation")  # their values may hold "="
_DESCRIPTIONS = (
    *("name", "title", "label", "comment", "hr_desc", "position", "center"),
    *("color", "disabled", "nodes", "hr_grp", "hr_groups_groupnames", "diagnosistype"),
)


class Field(NamedTuple):
    text: str
    line: int
    start: int = 0
    """Where its name starts in the file's text."""
    end: int = 0
    """Just after its semicolon, or after its value if it has none."""


@dataclass
class Block:
    header: str
    line: int
    start: int = 0
    end: int = 0
    """Just after its closing brace."""
    fields: dict[str, Field] = field(default_factory=dict)
    """By name, in lower case."""
    blocks: list[Block] = field(default_factory=list)
    repeated: dict[str, int] = field(default_factory=dict)
    """The line on which a field was given again, with another value."""

    @property
    def keyword(self) -> str:
        """The heading's first word, in lower case."""
        return "".join(self.header.split(maxsplit=1)[:1]).lower()

    @property
    def name(self) -> str:
        """The rest of the heading."""
        return "".join(self.header.split(maxsplit=1)[1:])

    def all(self, keyword: str) -> list[Block]:
        return [block for block in self.blocks if block.keyword == keyword]

    def walk(self) -> Iterator[Block]:
        """Itself and every block within."""
        yield self
        for block in self.blocks:
            yield from block.walk()

    def get(self, name: str) -> Field:
        """The field, with empty text if it is absent. Of two descriptions, the first counts."""
        if name in self.repeated and name not in _DESCRIPTIONS:
            message = f"{quoted(self.header)} gives '{name}' twice. Keep one."
            raise fault(self.repeated[name], message)
        return self.fields.get(name) or Field("", self.line)


def list_text(field: Field) -> str:
    """What stands between a list's parentheses."""
    check_text_length(len(field.text))
    if field.text and field.text[0] + field.text[-1] != "()":
        raise fault(field.line, f"{quoted(field.text)} is not a list. Put it in parentheses.")
    return field.text[1:-1]


def string_text(text: str) -> str:
    """What stands between the quotation marks, escapes and all. Adjacent strings are one."""
    check_text_length(len(text))
    if '"' not in text:
        return text
    parts = _STRING.findall(text)
    if len(parts) == 1:
        return str(parts[0][1:-1])
    return "".join(part[1:-1] for part in parts) if parts else text


def parse_blocks(text: str, syntax: Syntax) -> list[Block]:
    scanner = Scanner(text, syntax)
    open_blocks = [Block("", 1)]
    while not scanner.at_end:
        line, start = scanner.line, scanner.place
        words, mark = scanner.until("{}=;")
        if mark in "=;" and words.count("(") > words.count(")"):  # a Hugin instance's bindings
            bindings, mark = scanner.until("{}")
            words += bindings
        words = words.strip()
        if mark == "{":
            block = Block(words, line, start)
            open_blocks[-1].blocks.append(block)
            open_blocks.append(block)
            check_nesting(len(open_blocks))
        elif mark == "=" and len(words.split(maxsplit=1)) == 1 and len(open_blocks) > 1:
            mark = _read_field(scanner, open_blocks[-1], words.lower(), line, start)
        elif words or mark == "=" or (mark == "}" and len(open_blocks) == 1):
            raise out_of_place(line, words + mark)
        if mark == "}":
            open_blocks.pop().end = scanner.passed
    if len(open_blocks) > 1:
        raise cut_off(open_blocks[-1].line)
    return open_blocks[0].blocks


def _read_field(scanner: Scanner, block: Block, name: str, line: int, start: int) -> str:
    """Returns the mark that ended the value: the block's own brace may."""
    value, mark = scanner.until("{};" if name in _EXPRESSION_FIELDS else "{};=")
    spaced, value = value, value.rstrip()  # the scanner has passed the space ahead of it
    end = scanner.passed if mark == ";" else scanner.passed - 1 - len(spaced) + len(value)
    if mark == "{" and re.fullmatch(r"\w*", value):
        scanner.braced()  # a structure, such as a font
    elif mark in "{=":
        raise fault(line, f"The value of {quoted(name)} has no semicolon after it. Add one.")
    elif block.fields.setdefault(name, Field(value, line, start, end)).text != value:
        block.repeated[name] = line
    return mark
