import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from threading import Thread
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from page_helpers import PNG, document, source

pytest.importorskip("pypandoc", reason="needs the pandoc extra")
BODY = "word/document.xml"


@pytest.fixture
def word(tmp_path):
    def parts(*chapters, **options):
        with ZipFile(BytesIO(document(tmp_path, *chapters, to="docx", **options))) as docx:
            return {name: docx.read(name).decode(errors="replace") for name in docx.namelist()}

    return parts


def links(xml):
    return re.findall(r'<w:hyperlink [^>]*w:anchor="([^"]*)"', xml)


def bookmarks(xml):
    return set(re.findall(r'<w:bookmarkStart [^>]*w:name="([^"]*)"', xml))


@pytest.mark.parametrize("options", [{}, {"style": "gbt7714"}, {"cite": "key"}, {"cite": "footnote"}])
def test_citations_are_superscript_links_to_bookmarks(word, options):
    xml = word("P[^a]\n\n<div>Q[^b]</div>\n", **options)[BODY]
    assert links(xml) == ["ref-1", "ref-2"] and bookmarks(xml) >= {"ref-1", "ref-2"}
    assert all("superscript" in link for link in re.findall(r"<w:hyperlink w:anchor.*?</w:hyperlink>", xml))
    assert "↩" not in xml


def test_links_to_headings_land(word):
    xml = word(f"# T\n\n## 1. Cost & risk\n\n[down](#市场)\n\n## 市场\n\n### {'long ' * 20}\n", toc=True)[BODY]
    assert len(links(xml)) == 4 and set(links(xml)) <= bookmarks(xml)


def test_styles_give_borders_and_fonts_of_the_language(word):
    parts = word("# 題\n\n> [!NOTE]\n> x\n\n> q\n\n|a|b|\n|-|-|\n|c|d[^a]|\n\n```py\nx = 1\n```\n", lang="ja")
    styles = parts["word/styles.xml"]
    assert "<w:insideV" in styles and 'w:eastAsia="Yu Gothic"' in styles and 'w:eastAsia="ja-JP"' in styles
    used = set(re.findall(r'<w:(?:p|r|tbl)Style w:val="(\w+)"', parts[BODY]))
    assert {"Table", "Callout"} <= used <= set(re.findall(r'w:styleId="(\w+)"', styles))


def test_every_part_is_well_formed(word):
    parts = word("# A & \\1 <b>\x01</b>\n\nP[^a]", records=[source("a", title="<w:p> \x02", notes="SECRET")])
    assert all(ElementTree.fromstring(xml) is not None for xml in parts.values())
    assert "<dc:title>A &amp; \\1" in parts["docProps/core.xml"] and "SECRET" not in "".join(parts.values())


def test_notes_equations_and_orphans_are_words_own(word):
    parts = word("P[^n] $x^2$ Q[^ghost]\n\n[^n]: Rounded[^a].\n", keep_footnotes=True)
    assert all(tag in parts[BODY] for tag in ("<w:footnoteReference", "<m:sSup>", "<w:highlight"))
    assert "Rounded" not in parts[BODY] and links(parts["word/footnotes.xml"]) == ["ref-1"]


def test_pages_are_numbered(word):
    parts = word("Text")
    footer = re.search(r'<w:footerReference [^>]*r:id="(\w+)"', parts[BODY])[1]
    target = re.search(rf'Id="{footer}"[^>]*Target="([^"]*)"', parts["word/_rels/document.xml.rels"])[1]
    assert "PAGE" in parts[f"word/{target}"] and f"/word/{target}" in parts["[Content_Types].xml"]


def test_an_absurd_span_is_ignored(word):
    assert word('<table><tr><td colspan="99999999">x</table>')[BODY].count("<w:gridCol") == 1


def test_only_the_reports_own_images_are_read(tmp_path):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    folder = tmp_path / "report"
    folder.mkdir()
    (folder / "in.png").write_bytes(PNG)
    (tmp_path / "out.png").write_bytes(PNG + b"outside")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/x.png"
        text = f'![](in.png) ![Gone]({tmp_path}/out.png) ![Far]({url}) <img src="{url}"><iframe src="{url}"></iframe>'
        docx = ZipFile(BytesIO(document(folder, text, to="docx")))
        server.shutdown()
    xml = docx.read(BODY).decode()
    assert not asked and [docx.read(name) for name in docx.namelist() if "media/" in name] == [PNG]
    assert "[Missing image: Gone]" in xml and "[Missing image: x.png]" in xml and "<w:highlight" in xml
    assert "Far" in xml and str(tmp_path) not in xml and "base64" not in xml
