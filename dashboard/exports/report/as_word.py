"""A report as a Word document, with real headings, tables and figures."""

import io
from collections.abc import Mapping, Sequence
from itertools import compress

import docx
from docx.document import Document as WordFile
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from dashboard.exports.figures import draw_all, size_of, start_png
from dashboard.exports.report.document import Document, printed_table
from dashboard.presentation.charts import Figure
from dashboard.presentation.html_table import PrintedColumn, printed_columns
from dashboard.presentation.sections import Section
from dashboard.presentation.theme import LIGHT
from engine.formats import xml_characters

_A4_MM, _MARGIN_MM = (210, 297), 20
_WIDEST_MM, _TALLEST_MM = 170, 190
_MM_A_PIXEL = 0.25
_FIGURE_DPI = 150
_LETTERS_A_LINE, _LETTERS_OF_TEXT, _CELL_MARGINS = 110, 24, 3
_HEADING_WIDTH = 1.2  # of its bold letters
_ROWS_KEPT_TOGETHER = 12
_NOTE, _CELL = "Note", "Table Text"


def to_word(document: Document) -> bytes:
    charts, chart_fault = draw_all(document.figures())
    drawings = [chapter.drawing.svg for chapter in document.chapters if chapter.drawing]
    for svg in (*drawings, *charts.values()):
        start_png(svg, _FIGURE_DPI)  # they are made while the text is written
    writer = _Writer(charts, has_charts=not chart_fault)
    writer.add_first_page(document)
    if chart_fault:
        writer.add(f"{chart_fault} The tables are shown instead.", _NOTE)
    if document.chapters:
        writer.add_contents(document)
    for number, chapter in enumerate(document.chapters, 1):
        writer.add(f"{number}. {chapter.heading}", "Heading 1")
        if chapter.drawing:
            writer.add_figure(chapter.drawing.svg, chapter.drawing.caption)
        for section in chapter.sections:
            writer.add_section(section, has_heading=chapter.needs_heading(section))
    file = io.BytesIO()
    writer.word.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, charts: Mapping[Figure, str], has_charts: bool) -> None:
        self.word = _blank_document()
        self._style_ids = {style.name: style.style_id for style in self.word.styles}
        self._charts, self._has_charts = charts, has_charts

    def add(self, text: str, style: str = "Normal") -> Paragraph:
        paragraph = self.word.add_paragraph(xml_characters(text))
        self._set_style(paragraph, style)
        return paragraph

    def _set_style(self, paragraph: Paragraph, name: str) -> None:
        """`paragraph.style = …` would search all the styles each time, which takes seconds."""
        paragraph.paragraph_format.element.style = self._style_ids[name]

    def add_first_page(self, document: Document) -> None:
        properties = self.word.core_properties
        properties.title = xml_characters(document.title)[:255]
        properties.author = xml_characters(document.author)[:255]
        properties.comments = ""
        self.add(document.title, "Title")
        self.add(f"{document.kind} · {document.byline}", _NOTE)
        for line in document.commentary_paragraphs:
            self.add(line, "Quote")
        for section in document.first_page:
            self.add_section(section, has_heading=True)

    def add_contents(self, document: Document) -> None:
        """Word's own table of contents, filled in without page numbers, which only Word knows."""
        heading = self.add("Contents: the detail, for specialists", "TOC Heading")
        heading.paragraph_format.page_break_before = True
        lines = [self.add("", "List") for _ in document.chapters]
        _begin_field(lines[0], r'TOC \o "1-1" \h')
        for number, (line, chapter) in enumerate(zip(lines, document.chapters, strict=True), 1):
            line.add_run(xml_characters(f"{number}. {chapter.heading}"))
        _mark_field(lines[-1], "end")

    def add_section(self, section: Section, has_heading: bool) -> None:
        if has_heading:
            self.add(section.title, "Heading 2")
        sentence = self.add(section.sentence)
        sentence.paragraph_format.keep_with_next = bool(section.figures)
        for figure in (each for each in section.figures if each in self._charts):
            self.add_figure(self._charts[figure], figure.title)
        if section.note:
            self.add(section.note, _NOTE)
        rows, more = printed_table(section, self._has_charts)
        for columns in [] if rows.empty else _in_page_widths(printed_columns(rows)):
            self._add_table(columns)
            self.add(more, _NOTE)

    def add_figure(self, svg: str, caption: str) -> None:
        width, height = size_of(svg)
        scale = min(_MM_A_PIXEL, _WIDEST_MM / width, _TALLEST_MM / height)
        paragraph = self.add("")
        paragraph.paragraph_format.keep_with_next = True
        picture = io.BytesIO(start_png(svg, _FIGURE_DPI)())
        paragraph.add_run().add_picture(picture, width=Mm(width * scale))
        self.add(caption, "Caption")

    def _add_table(self, columns: Sequence[PrintedColumn]) -> None:
        table = self.word.add_table(len(columns[0].texts) + 1, len(columns), "Light List Accent 1")
        table.autofit = False
        needs = [_letters_needed(each) for each in columns]
        for column, word_column, need in zip(columns, table.columns, needs, strict=True):
            word_column.width = width = Mm(_WIDEST_MM * need / sum(needs))
            for text, cell in zip([column.heading, *column.texts], word_column.cells, strict=True):
                cell.width = width
                paragraph = cell.paragraphs[0]
                self._set_style(paragraph, _CELL)
                paragraph.add_run(xml_characters(text))
                if column.is_number:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        if len(columns[0].texts) <= _ROWS_KEPT_TOGETHER:
            for cell in table.columns[0].cells[:-1]:
                cell.paragraphs[0].paragraph_format.keep_with_next = True
        _keep_as_heading_row(table.cell(0, 0).paragraphs[0])


def _in_page_widths(columns: Sequence[PrintedColumn]) -> list[list[PrintedColumn]]:
    """A table too wide for the page is cut into several, which each repeat its rows' names."""
    takes_two = len(columns) > 1 and not columns[1].is_number  # as for a parent and a child
    names = columns[:2] if takes_two else columns[:1]
    parts = [list(names)]
    for column in columns[len(names) :]:
        is_too_wide = sum(map(_letters_needed, [*parts[-1], column])) > _LETTERS_A_LINE
        if is_too_wide and len(parts[-1]) > len(names):
            parts.append(list(names))
        parts[-1].append(column)
    return [parts[0], *(_without_idle_rows(part, len(names)) for part in parts[1:])]


def _without_idle_rows(columns: list[PrintedColumn], name_count: int) -> list[PrintedColumn]:
    """A later part of a table may hold only a column of notes, which most rows leave empty."""
    rows = zip(*(column.texts for column in columns[name_count:]), strict=True)
    says_something = list(map(any, rows))
    return [each._replace(texts=list(compress(each.texts, says_something))) for each in columns]


def _letters_needed(column: PrintedColumn) -> int:
    """No number or word of a heading may be broken, and text should not be wrapped too often."""
    longest_word = round(_HEADING_WIDTH * max(map(len, column.heading.split()), default=0))
    return max(longest_word, min(max(map(len, column.texts)), _LETTERS_OF_TEXT)) + _CELL_MARGINS


def _keep_as_heading_row(paragraph: Paragraph) -> None:
    """Word then repeats the paragraph's row on every page."""
    paragraph.paragraph_format.keep_with_next = True
    [row] = paragraph.add_run().element.xpath("ancestor::w:tr")
    row.get_or_add_trPr().append(OxmlElement("w:tblHeader"))


def _blank_document() -> WordFile:
    word = docx.Document()
    page = word.sections[0]
    page.page_width, page.page_height = map(Mm, _A4_MM)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(_MARGIN_MM)
    normal = word.styles["Normal"]
    normal.font.name, normal.font.size = "Arial", Pt(10)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = Pt(5), 1.05
    for name, size in ((_NOTE, 8.5), (_CELL, 8)):
        style = word.styles.add_style(name, normal.type)
        style.base_style, style.font.size = normal, Pt(size)
    for name in (_NOTE, "Caption"):
        word.styles[name].font.color.rgb = RGBColor.from_string(LIGHT.muted.removeprefix("#"))
    word.styles["Caption"].font.bold, word.styles["Caption"].font.italic = False, True
    word.styles[_CELL].paragraph_format.space_after = Pt(1)
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.RIGHT
    _begin_field(footer, "PAGE")
    _mark_field(footer, "end")
    return word


def _begin_field(paragraph: Paragraph, instruction: str) -> None:
    """A field is text that Word works out. python-docx has no call for one."""
    _mark_field(paragraph, "begin")
    code = OxmlElement("w:instrText")
    code.text = instruction
    paragraph.add_run().element.append(code)
    _mark_field(paragraph, "separate")


def _mark_field(paragraph: Paragraph, kind: str) -> None:
    paragraph.add_run().element.append(OxmlElement("w:fldChar", {qn("w:fldCharType"): kind}))
