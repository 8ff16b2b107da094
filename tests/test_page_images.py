import re

import pytest
from page_helpers import PNG, document, main

from citations.api import finish_document
from citations.model import CitationsError
from citations.parsing.positions import InputText
from citations.renderers.body import images
from citations.settings import Settings


@pytest.fixture
def page(tmp_path):
    return lambda text: document(tmp_path, text).decode()


def test_only_image_files_inside_the_folder_are_embedded(tmp_path):
    folder = tmp_path / "report"
    folder.mkdir()
    for path in (folder / "图 1.png", tmp_path / "outside.png"):
        path.write_bytes(PNG)
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "text.png").write_text("private")
    (folder / "chart.svg").write_text('<?xml version="1.0"?>\n<svg xmlns="http://www.w3.org/2000/svg"/>')
    refused = ("../outside.png", tmp_path / "outside.png", "link.png", "text.png", ".", "a%00.png", "x" * 5000)
    text = '![](<图 1.png>) <img src="图 1.png"> ![](chart.svg) ![](https://x.example/c.png)'
    html = main(document(folder, text + "".join(f" ![no]({name})" for name in refused)).decode())
    kinds = ["data:image/png", "data:image/png", "data:image/svg+xml", "https://x.example/c.png"]
    assert re.findall(r'src="([^;"]*)', html) == kinds and html.count("[Missing image: no]") == len(refused)


@pytest.mark.parametrize(
    ("image", "label", "cause"),
    [
        ("![](charts/gone.png)", "gone.png", "charts/gone.png: there is no such file"),
        ('<img src="图 1.png">', "图 1.png", "no such file"),
        ("![A & B](../up.png)", "A &amp; B", "outside the report's folder"),
        ("![](text.png)", "text.png", "not PNG"),
        ("![Cost](sandbox:/chart.png)", "Cost", "neither a relative path"),
        ('<svg><circle r="1"/></svg>', "svg", "left out <svg>"),
        ('<video src="film.mp4"></video>', "video", "left out <video>"),
    ],
)
def test_an_image_that_is_left_out_is_shown_and_reported(tmp_path, image, label, cause):
    (tmp_path / "text.png").write_text("words")
    draft = InputText(f"# T\n\nOne {image}\n\nTwo {image}\n", str(tmp_path / "draft.md"))
    result, finished = finish_document([draft], Settings(None, {}), "html")
    html = main(finished.content.decode())
    assert html.count(f"[Missing image: {label}]") == 2 and "<img" not in html
    found = result.diagnostics
    assert [(d.code, d.severity, d.line) for d in found] == [("missing_image", "warning", line) for line in (3, 5)]
    assert cause in found[0].message


def test_an_image_in_an_attribute_is_text(page):
    html = main(page("""<p title='<img src="x" alt="y">'>z</p>"""))
    assert "Missing image" not in html and ">z</p>" in html


def test_an_image_in_a_footnote_is_read_from_its_own_chapter(tmp_path):
    (tmp_path / "two").mkdir()
    (tmp_path / "two" / "a.png").write_bytes(PNG)
    texts = [InputText("One", str(tmp_path / "1.md")), InputText("P[^n]\n\n[^n]: ![](a.png)", f"{tmp_path}/two/2.md")]
    assert b'<img src="data:image/png' in finish_document(texts, Settings(None, {}), "html")[1].content


def test_standard_input_has_no_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.png").write_bytes(PNG)
    html = finish_document([InputText("![a](a.png)", "<stdin>")], Settings(None, {}), "html")[1].content.decode()
    assert "[Missing image: a]" in html and "<title>Report</title>" in html


def test_images_have_a_limit(page, tmp_path, monkeypatch):
    monkeypatch.setattr(images, "IMAGES_LIMIT", len(PNG))
    (tmp_path / "a.png").write_bytes(PNG)
    with pytest.raises(CitationsError, match="images are past the limit"):
        page("![](a.png) ![](a.png)")
