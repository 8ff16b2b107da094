"""The Markdown renderer: copies the input, and writes only what the visitor rewrote or inserted."""

import re
from collections.abc import Sequence
from itertools import groupby

from markdown_it.common.utils import normalizeReference
from markdown_it.token import Token

from citations.document import DEFINITION, GENERATED, LISTS, Block, Chapter
from citations.escaping import as_paragraph, markdown_of
from citations.renderers.inline_markdown import CitationWriter
from citations.styles.catalog import anchor
from citations.transform.building import Line


def render_markdown(chapters: Sequence[Chapter], link: bool) -> str:
    link_labels = {label for chapter in chapters for label in chapter.env.get("references", ())}
    writer, newline = _Writer(link, link_labels), chapters[0].source.newline
    texts = list(filter(None, (writer.chapter(chapter, is_last=chapter is chapters[-1]) for chapter in chapters)))
    return "".join([chapters[0].source.bom, *(text + _gap(text, newline) for text in texts[:-1]), *texts[-1:]])


def _gap(text: str, newline: str) -> str:
    """Return what must follow the text so that it ends with a blank line."""
    ending = text[len(text.rstrip(" \t\r\n")) :].replace("\r\n", "\n").replace("\r", "\n")
    if len(ending) == len(text):
        return ""
    return newline * max(2 - ending.count("\n"), not ending.endswith("\n"))


class _Writer:
    def __init__(self, link: bool, link_labels: set[str]) -> None:
        self._link, self._link_labels = link, link_labels
        self._citations = CitationWriter(link, link_labels)

    def chapter(self, chapter: Chapter, is_last: bool) -> str:
        source, line = chapter.source, 0
        out: list[str] = []
        groups = [(changed, list(blocks)) for changed, blocks in groupby(chapter.blocks, key=_is_changed)]
        for index, (changed, blocks) in enumerate(groups):
            below = groups[index + 1][1][0] if index + 1 < len(groups) else None
            if not changed:
                end = len(source.lines) if below is None else below.first
                out.append(self._copy(chapter, blocks, line, end))
                if end == len(source.lines) and (below or not is_last):
                    out[-1] += _closer(chapter, blocks[-1], out[-1])
                line = end
            else:
                line = self._replace(chapter, out, blocks, groups[index - 1][1][-1] if index else None, below)
        return "".join(out) if groups else source.written

    def _copy(self, chapter: Chapter, blocks: Sequence[Block], first: int, end: int) -> str:
        source, write = chapter.source, self._citations.write
        out: list[str] = []
        text, as_written, done = source.text, source.as_written, source.starts[first]
        for site in [site for block in blocks if block.sites for site in block.sites if site.parts]:
            start, written = write(site, text, done)
            # A marker that stays as it is may span lines, with the prefixes of a quote between them.
            if "\n" not in written:
                out += (as_written(done, start), written)
                done = site.end
        out.append(as_written(done, source.starts[end]))
        return "".join(out)

    def _replace(
        self, chapter: Chapter, out: list[str], blocks: list[Block], above: Block | None, below: Block | None
    ) -> int:
        """Write a stretch of removed and generated blocks, and return the line from which copying goes on."""
        source, newline = chapter.source, chapter.source.newline
        tokens = [token for block in blocks if block.kind == GENERATED for token in block.tokens]
        end, before = max(block.end for block in blocks), out[-1] if out else ""
        if not tokens and not below:
            if out:
                content = before.rstrip(" \t\r\n")
                out[-1] = content + re.findall(r"^[ \t]*(?:\r\n?|\n)?", before[len(content) :])[0]
            return len(source.lines)
        out.append(_gap(before, newline))
        if tokens:
            out.append(self._generated(tokens).replace("\n", newline) + newline)
        if not below:
            return len(source.lines)
        last = tokens[-1].type.replace("close", "open") if tokens else above.kind if above else ""
        markup = (tokens[-1].markup or "-.") if tokens else above.tokens[0].markup if above and above.tokens else ""
        is_container = last in (*LISTS, DEFINITION) or (bool(tokens) and source.lines[below.first][:1] in " \t")
        continues = below.kind == last and last in LISTS and below.tokens[0].markup in markup
        if is_container and (continues or source.lines[below.first].startswith(("  ", "\t"))):
            # A blank line would not end the list above.
            out.append(newline * bool(tokens) + "<!-- -->" + newline * (1 if tokens else 2))
        if tokens and below.first == end:
            out.append(newline)
        return end if tokens else below.first

    def _generated(self, tokens: Sequence[Token]) -> str:
        lines: list[str] = []
        counts: list[int] = []  # for each open list, its items so far; -1 for bullets
        quote = opener = ""
        for token in tokens:
            kind = token.type
            if kind == "inline":
                line: Line = token.meta["line"]
                text = self._line(line, is_block=opener != "## ")
                if "\n" in text:
                    width = len(opener) or (4 if line.label.endswith(":") else 2)
                    text = re.sub(r"\n(?=[^\n])", "\n" + " " * width, text)
                lines.append(quote + opener + text)
                opener = ""
            elif kind == "list_item_open":
                counts[-1] += counts[-1] >= 0
                opener = "  " * (len(counts) - 1) + (f"{counts[-1]}. " if counts[-1] > 0 else "- ")
            elif token.nesting > 0:
                if lines and not counts and lines[-1] not in ("", ">"):
                    lines.append(quote.strip())
                if kind in LISTS:
                    counts.append(0 if kind == "ordered_list_open" else -1)
                elif kind == "heading_open":
                    opener = "## "
                elif kind == "blockquote_open":
                    quote = "> "
            elif kind.endswith("_list_close"):
                counts.pop()
            elif kind == "blockquote_close":
                quote = ""
        return "\n".join(lines)

    def _line(self, line: Line, is_block: bool) -> str:
        if passage := line.passage:
            has_sites = passage.is_parsed and any(block.sites for block in passage.blocks)
            text = (
                self._copy(passage, passage.blocks, 0, len(passage.source.lines)) if has_sites else passage.source.text
            )
        else:
            text = markdown_of(line.spans, self._link_labels)
            text = as_paragraph(text) if is_block and not line.label.endswith("]") else text
        if label := line.label:
            if label[0] != "[":
                label = as_paragraph(label)
            elif self._link_labels and normalizeReference(label[1:-1]) in self._link_labels:
                label = label[:-1] + "\\]"
            text = f"{label} {text}".rstrip()
        return f'<a id="{anchor(line.entry)[1:]}"></a>{text}' if self._link and line.entry else text


def _is_changed(block: Block) -> bool:
    return block.is_removed or block.kind == GENERATED


def _closer(chapter: Chapter, block: Block, written: str) -> str:
    """Return what closes the fence or comment that a cut-off draft left open."""
    closer, newline = chapter.unclosed(block), chapter.source.newline
    return closer and newline * (not written.endswith(("\n", "\r"))) + closer + newline
