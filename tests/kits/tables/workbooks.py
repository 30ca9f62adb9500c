"""Makes XLSX and ODS files in memory."""

from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook


def zipped(files):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


def saved(book):
    data = BytesIO()
    book.save(data)
    return data.getvalue()


def xlsx(rows):
    """A cell is a value, or a value and its number format."""
    book = Workbook()
    for y, row in enumerate(rows, 1):
        for x, cell in enumerate(row, 1):
            value, code = cell if isinstance(cell, tuple) else (cell, "General")
            book.active.cell(y, x, value).number_format = code
    return saved(book)


def edited(data, old, new):
    """A workbook with a change to the XML of its first sheet."""
    with ZipFile(BytesIO(data)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    assert old in files[sheet]
    return zipped(files | {sheet: files[sheet].replace(old, new)})


def ods_row(cells, attributes=""):
    """A cell is text, or XML if it starts with `<table:`."""

    def xml(cell):
        lines = "".join(f"<text:p>{escape(line)}</text:p>" for line in cell.splitlines())
        return (
            cell if cell.startswith("<table:") else f"<table:table-cell>{lines}</table:table-cell>"
        )

    return f"<table:table-row {attributes}>{''.join(map(xml, cells))}</table:table-row>"


def ods(rows, prologue=""):
    """A row is a list of cells, or XML."""
    spaces = " ".join(
        f'xmlns:{part}="urn:oasis:names:tc:opendocument:xmlns:{part}:1.0"'
        for part in ("office", "table", "text")
    )
    body = "".join(row if isinstance(row, str) else ods_row(row) for row in rows)
    content = (
        f"{prologue}<office:document-content {spaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Cards">{body}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "content.xml": content})
