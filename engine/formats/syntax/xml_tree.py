"""XML as a small tree that knows its lines. No entity is expanded and nothing is fetched."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from engine.formats.syntax.messages import fault
from engine.model import InputError, check_nesting, check_statement_count, limits

# JavaBayes wrote the declaration in capitals, and editors leave blank lines above it.
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>", re.IGNORECASE)
_OTHER_ENCODING = re.compile(
    rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf|(us-)?ascii|iso-8859-1["']|windows-1252)""",
    re.IGNORECASE,
)
_BARE_LESS_THAN = re.compile(rb"<(?=[-\d=. ])")  # aGrUM does not escape states such as <=50


@dataclass(slots=True)
class Element:
    """Tags and attribute names are in lower case, without a namespace."""

    tag: str
    attributes: dict[str, str]
    line: int
    children: list[Element] = field(default_factory=list)
    pieces: list[str] = field(default_factory=list)
    comment: str = ""
    """The last comment directly inside."""

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    def all(self, *tags: str) -> list[Element]:
        return [child for child in self.children if child.tag in tags]

    def text_of(self, tag: str) -> str:
        """The text of the children with this tag; "" if there is none."""
        return " ".join([child.text for child in self.children if child.tag == tag])

    def walk(self) -> Iterator[Element]:
        """Every element within, in the order of the file."""
        for child in self.children:
            yield child
            yield from child.walk()

    def descendants(self, tag: str) -> Iterator[Element]:
        for child in self.children:
            if child.tag == tag:
                yield child
            elif child.children:
                yield from child.descendants(tag)


def parse_xml(data: bytes, text: str) -> Element:
    """The root of a file, given both as it was saved and as text."""
    # Tools and editors mix up the usual encodings, so only an unusual one is taken at its word.
    data = data.lstrip() if _OTHER_ENCODING.match(data) else _DECLARATION.sub("", text).encode()
    # Refuses most oversized files at once. The builder's own count is exact.
    check_statement_count(sum(map(data.count, (b"<", b"/>", b"="))) // 2)
    builder = _Builder()
    try:
        builder.parser.feed(_BARE_LESS_THAN.sub(b"&lt;", data))
        builder.parser.close()
    except ParseError as error:
        raise fault(
            error.position[0],
            "The XML is damaged, cut off, or not in the encoding that its first line names "
            f"({ErrorString(error.code)}). Correct it, or save it again from its own tool.",
        ) from None
    except DefusedXmlException:
        raise InputError(
            "The XML defines entities, which no network needs and Beliefscope does not expand. "
            "Remove the lines that start with <!ENTITY."
        ) from None
    except InputError:
        raise
    except LookupError, ValueError:
        raise InputError(
            "The first line of the XML names an encoding that Beliefscope does not read. Save the "
            'file as UTF-8, and write encoding="UTF-8" there.'
        ) from None
    return builder.open[0].children[0]


class _Builder:
    def __init__(self) -> None:
        self.open = [Element("", {}, 0)]
        self._count = 0
        self.parser = DefusedXMLParser(target=self)
        self.parser.parser.specified_attributes = True  # a DTD's defaults could be of any size

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if self._count > limits.MAX_STATEMENTS or len(self.open) > limits.MAX_NESTING:
            check_statement_count(self._count)
            check_nesting(len(self.open))
        if attributes and not "".join(attributes).islower():
            attributes = {name.lower(): value for name, value in attributes.items()}
        line = self.parser.parser.CurrentLineNumber
        element = Element(tag.rpartition("}")[2].lower(), attributes, line, [], [])
        self.open[-1].children.append(element)
        self.open.append(element)

    def end(self, tag: str) -> None:
        self.open.pop()

    def data(self, text: str) -> None:
        self.open[-1].pieces.append(text)

    def comment(self, text: str) -> None:
        self.open[-1].comment = text.strip()
        self.data(" ")  # it may be all that separates two numbers
