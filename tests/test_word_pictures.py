"""The Word file's images and diagrams."""

import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from page_helpers import PNG
from word_helpers import table, word_file

from citations.renderers.word import rasterising

pytest.importorskip("pypandoc", reason="needs the pandoc extra")
POINT = 12700
DIAGRAM = "Text\n\n```mermaid\nflowchart LR; A[{}]-->B\n```\n"


def svg(content="", width=40, height=20):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{content}</svg>'


def size_in_points(word):
    return tuple(int(side) / POINT for side in re.search(r'<wp:extent cx="(\d+)" cy="(\d+)"', word.body).groups())


@pytest.fixture
def novasvg():
    return pytest.importorskip("novasvg", reason="needs the mermaid extra")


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
        word = word_file(folder, text)
        server.shutdown()
    assert not asked and word.pictures == [PNG]
    assert "[Missing image: Gone]" in word.body and "[Missing image: x.png]" in word.body
    assert "Far" in word.body and str(tmp_path) not in word.body and "base64" not in word.body


def test_a_picture_fits_its_cell(tmp_path):
    (tmp_path / "a.png").write_bytes(PNG)
    width, height = size_in_points(word_file(tmp_path, table(["a", "b"], ['<img src="a.png" width="900">'] * 2)))
    assert 200 < width == height < 470 / 2


def test_a_tall_picture_fits_the_page(tmp_path, novasvg):
    (tmp_path / "a.svg").write_text(svg(width=100, height=2000))
    width, height = size_in_points(word_file(tmp_path, "![](a.svg)"))
    assert 500 < height < 700 and height / width == pytest.approx(20, rel=0.01)


def test_a_diagram_is_a_png(tmp_path, novasvg):
    word = word_file(tmp_path, DIAGRAM.format("tide"))
    assert [picture[:4] for picture in word.pictures] == [b"\x89PNG"]
    assert "flowchart" not in word.body and not word.diagnostics


def test_chinese_is_drawn_as_its_own_characters(novasvg):
    try:
        tide, power = (rasterising.rasterised(svg(f'<text y="15">{word}</text>').encode()) for word in ("潮汐", "发电"))
    except rasterising.NotRasterised:
        pytest.skip("needs a Chinese font")
    assert tide.png != power.png


def test_without_a_chinese_font_the_diagram_stays_svg_and_says_so(tmp_path, novasvg, monkeypatch):
    monkeypatch.setattr(rasterising, "_WIDE_FONTS", ("No Such Font",))
    word = word_file(tmp_path, DIAGRAM.format("潮汐"))
    assert "潮汐".encode() in word.pictures[0] and word.warnings == [("missing_image", 3)]


def test_an_svg_brings_in_no_other_file(tmp_path, novasvg):
    red = rasterising.rasterised(svg('<rect width="40" height="20" fill="red"/>').encode())
    (tmp_path / "private.png").write_bytes(red.png)
    image = f'<image width="40" height="20" href="{tmp_path}/private.png"/>'
    assert rasterising.rasterised(svg(image).encode()) == rasterising.rasterised(svg().encode())


def test_without_the_extra_an_svg_is_kept_and_reported(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "novasvg", None)
    (tmp_path / "a.svg").write_text(svg())
    word = word_file(tmp_path, "Text\n\n![](a.svg)\n")
    assert svg().encode() in word.pictures and word.warnings == [("missing_image", 3)]


def test_an_image_that_word_cannot_show_is_reported(tmp_path):
    (tmp_path / "a.avif").write_bytes(b"\0\0\0\x1cftypavif")
    word = word_file(tmp_path, "Text\n\n![Tides](a.avif)\n")
    assert not word.pictures and word.warnings == [("missing_image", 3)] and word.paragraphs[-1][1] == "[Tides]"
