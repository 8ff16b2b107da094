"""The Word file: the report's safe HTML becomes pandoc's syntax tree, pandoc writes it, and we finish its XML."""

import re
from html import escape
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree.ElementTree import Element

from citations.model import Place
from citations.pandoc import run_pandoc
from citations.plan import Plan
from citations.renderers.body.rendered import Rendered
from citations.renderers.body.safe_html import Body
from citations.renderers.word.blocks import BlockWriter
from citations.renderers.word.equations import with_equations_mended
from citations.renderers.word.frames import Frame
from citations.renderers.word.html_tree import blocks_in, parse_html
from citations.renderers.word.landscape import turned_blocks
from citations.renderers.word.losses import Losses
from citations.renderers.word.markup import Markup
from citations.renderers.word.nodes import Node, document_json
from citations.renderers.word.package import DOCUMENT, FOOTNOTES, PROPERTIES, Parts, read_parts, write_parts
from citations.renderers.word.passage_links import move_passage_links
from citations.renderers.word.pictures import with_pictures_fitted
from citations.renderers.word.sections import section_end, text_area, turned, with_sections
from citations.renderers.word.tables import gap, is_cramped, with_whole_rows
from citations.renderers.word.template import Template, load_template


def render_word(plan: Plan, reference_doc: Path | None = None) -> Rendered:
    """`reference_doc` is a firm's template, whose styles, page, headers and footers take the place of ours."""
    body = Body(plan)
    template = load_template(reference_doc, body.language)
    markup = Markup(body)
    root = parse_html(markup.html())
    move_passage_links(root, body.words.passages)
    losses = Losses(root, markup.places, Place(plan.chapters[0].source.file))
    parts = _written_by_pandoc(_sections(root, template, losses), template, losses)
    docx = write_parts(_finished(parts, template, body.title()))
    return Rendered(docx, (*body.diagnostics, *losses.diagnostics))


def _sections(root: Element, template: Template, losses: Losses) -> list[Node]:
    """Return all blocks, with a mark at the end of each stretch of upright or turned pages."""
    upright_width = text_area(template.section).width
    turned_width = text_area(turned(template.section)).width
    writer = BlockWriter(root, template, losses, upright_width)
    elements = blocks_in(root)
    grids = {index: writer.grid_of(element) for index, element in enumerate(elements) if element.tag == "table"}
    cramped = [index for index, grid in grids.items() if grid and is_cramped(grid, upright_width)]
    to_turn = turned_blocks(elements, cramped) if turned_width > upright_width else set()
    blocks = []
    for is_turned, indexes in groupby(range(len(elements)), key=to_turn.__contains__):
        frame = Frame("Body Text", turned_width if is_turned else upright_width)
        blocks += writer.write((elements[index] for index in indexes), frame)
        if blocks[-1:] == [gap()]:  # below a table that fills its page, it would make an empty one
            blocks.pop()
        blocks.append(section_end(is_turned))
    return blocks or [section_end(is_turned=False)]


def _written_by_pandoc(blocks: list[Node], template: Template, losses: Losses) -> Parts:
    with TemporaryDirectory() as folder:
        reference, log = Path(folder, "reference.docx"), Path(folder, "log.json")
        reference.write_bytes(write_parts(template.parts))
        # In the sandbox pandoc reads no other file and no URL. The pictures are in the syntax tree.
        arguments = ["--sandbox", "--from=json", "--to=docx", f"--reference-doc={reference}", f"--log={log}"]
        docx = run_pandoc([*arguments, "--output=-"], document_json(blocks), "Word output")
        losses.add_from_log(log.read_bytes())
    return read_parts(docx)


def _finished(parts: Parts, template: Template, title: str) -> Parts:
    page_height = text_area(template.section).height

    def mended(name: str) -> str:
        xml = with_equations_mended(parts[name].decode())
        return with_pictures_fitted(with_whole_rows(xml), page_height)

    finished = {
        DOCUMENT: with_sections(mended(DOCUMENT)),
        FOOTNOTES: mended(FOOTNOTES),
        PROPERTIES: _with_title(parts[PROPERTIES].decode(), title),
    }
    return parts | {name: xml.encode() for name, xml in finished.items()}


def _with_title(properties: str, title: str) -> str:
    """Given the title, pandoc would print it above the report's own."""
    printable = "".join(filter(str.isprintable, " ".join(title.split())))
    return re.sub(r"<dc:title(?: ?/>|></dc:title>)", lambda _: f"<dc:title>{escape(printable)}</dc:title>", properties)
