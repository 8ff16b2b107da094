import re
from html import unescape

import pytest
from page_helpers import PNG, document, source

from citations.api import finish_document
from citations.model import CitationsError
from citations.positions import InputText
from citations.renderers.body import images
from citations.renderers.body.parsing import page_chapters
from citations.renderers.body.phrases import WORDS
from citations.renderers.page.html_page import render_page
from citations.transform.labels import LABELS
from citations.transform.settings import Settings
from citations.transform.visitor import Report


@pytest.fixture
def page(tmp_path):
    return lambda *chapters, **options: document(tmp_path, *chapters, **options).decode()


def main(html):
    return html[html.index("<main>") + 6 : html.index("</main>")]


def cards(html):
    return html[html.index("<template") : html.index("</template>")]


def assert_links_land(html):
    ids = re.findall(r' id="([^"]*)"', html)
    assert len(ids) == len(set(ids))
    assert set(re.findall(r'href="#([^"]*)"', html)) <= set(ids)


def test_citations_and_entries_link_to_each_other(page):
    html = page("# T\n\n## 市场\n\nP[^a] Q[^a]\n\n## 市场\n\n<div>R[^a][^b]</div>\n", toc=True)
    assert_links_land(html)
    entry = re.search(r'<li id="ref-1">.*?</li>', html, re.S)[0]
    assert re.findall(r'href="#(.*?)"', entry) == ["cite-1", "cite-2", "cite-3"]


def test_a_card_is_stored_once_and_a_range_names_all_its_sources(page):
    html = page("P[^a][^b][^c] Q[^b]\n\n<div>R[^c]</div>", cite="range")
    assert re.findall(r'data-sources="(.*?)"', main(html)) == ["1 2 3", "2", "3"]
    assert html.count("Words quoted from b.") == 1
    assert all(text in cards(html) for text in ("Survey b", "b.example · 2024-03-05", "Primary source"))


def test_internal_fields_and_paths_stay_out(page, tmp_path):
    record = source("a", notes="SECRET", score=8.6421, conflict_of_interest="SECRET", quality=None, tier=2)
    html = page(f"P[^a] ![chart]({tmp_path}/missing.png)", records=[record])
    assert "Tier 2" in html
    assert not any(text in html for text in ("SECRET", "8.6421", str(tmp_path)))


def test_a_source_is_text(page):
    record = source("a", title="<b>T</b> \ud800", url="javascript:alert(1)", quality="<i>q</i>")
    html = page("P[^a]", records=[record], snippets={"a": "</template><script>evil()</script>"})
    assert not any(text in html for text in ("<b>T", "<i>q", "<script>evil", "javascript:"))
    assert "</template><script>evil()</script>" in unescape(cards(html))


def test_the_sidebar_needs_no_toc_option(page):
    html = page("# T\n\n## One[^a]\n\n### Two\n\n> ## Quoted\n")
    assert re.findall(r">([^<]+)</a>", html[html.index("<nav") : html.index("</nav>")]) == ["One", "Two", "References"]


@pytest.mark.parametrize(
    ("text", "title"),
    [("# A & *B*[^a]", "A &amp; B"), ("---\ntitle: 'Stated'\n---\nText", "Stated"), ("", "chapter1")],
)
def test_title(page, text, title):
    html = page(text)
    assert f"<title>{title}</title>" in html and "Stated" not in main(html)


@pytest.mark.parametrize("language", LABELS)
def test_added_words_follow_the_language(page, language):
    html, words = page("> [!TIP]\n> P[^a][^ghost]", lang=language), WORDS[language]
    assert f'<html lang="{language}' in html
    assert all(text in html for text in (words.back, words.orphan, words.qualities[0], words.alerts[1]))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**结论：**上升", "<strong>结论：</strong>上升"),
        ("是**“中产”**的", "是<strong>“中产”</strong>的"),
        ("涨**10%**的~~（旧）~~值", "涨<strong>10%</strong>的<s>（旧）</s>值"),
        ("**Note:**text", "**Note:**text"),
        ("长 * 宽 * 高，3~5倍，10~20", "长 * 宽 * 高，3~5倍，10~20"),
        ("上一行\n下一行\nnext", "上一行下一行\nnext"),
        ("见https://x.example/a_b。", '见<a href="https://x.example/a_b">https://x.example/a_b</a>。'),
        ("https://x.example/p[^a]", 'https://x.example/p</a><sup class="citation"'),
        ("[https://x.example](https://y.example)", '<p><a href="https://y.example">https://x.example</a></p>'),
        ("- [x] done\n- [ ] due", '<li class="task-list-item">☑ done</li>\n<li class="task-list-item">☐ due</li>'),
        ("> [!NOTE]\n> Text", '<p class="callout-title">Note</p>\n<p>Text</p>'),
        ("> [!NOTE]\n>\n> Text", '<p class="callout-title">Note</p>\n<p>Text</p>'),
        ("!!! danger\n    Text", '<div class="callout callout-caution">'),
        ("P[^ghost]", '<span class="citation-orphan"'),
        (r"\(see above\) \[1\] \*", "(see above) [1] *"),
        ("|a|\n|-:|\n|b|", '<div class="table-scroll"><table>'),
        ("<kbd>k</kbd>", "<kbd>k</kbd>"),
        ("<details open><summary>S</summary>\n\n*x*\n\n</details>", "</summary>\n<p><em>x</em></p>\n</details>"),
        ('<a id="own"></a>[up](#own)', '<a id="own"></a><a href="#own">up</a>'),
        ('<p style="color:red;position:fixed;background:url(x)">x</p>', '<p style="color:red">'),
    ],
)
def test_markup(page, text, expected):
    assert expected in main(page(text, lang="en"))


def test_the_summary_box(page):
    html = page("# T\n\nText", outline={"L0_draft": {"key_findings": ["**Up**[^a]", "*Plain*"]}})
    assert '<blockquote class="citation-summary">' in html and "<li><em>Plain</em></li>" in html


@pytest.mark.parametrize(
    ("raw", "gone"),
    [
        ("<script>evil()</script>", "evil"),
        ("x <img src=x onerror=evil()>", "evil"),
        ('<a href=" java\tscript:evil()">x</a>', "evil"),
        ('<a href="da\tta:text/html,evil">x</a>', "evil"),
        ("<style>@import 'evil'</style>", "evil"),
        ('<iframe src="evil"></iframe>', "evil"),
        ('<meta http-equiv="refresh" content="0;evil">', "evil"),
        ('<div class="card evil" data-sources="evil" id="page:card">x</div>', "evil"),
        ("!!! evil\n    x", '"admonition evil'),
        ('<b id="ref-1">x</b><a name="cite-1"></a><i id="x"></i><i id="x"></i>', '<b id="ref-1"'),
        ("</main></body></div><nav>x</nav>", "<nav"),
    ],
)
def test_raw_html_is_sanitised(page, raw, gone):
    html = page(f"{raw}\n\nP[^a]")
    assert gone not in main(html) and html.count("</main>") == 1 and "Survey a" in main(html)
    assert_links_land(html)


@pytest.mark.parametrize("tag", ["title", "iframe", "plaintext", "svg", "template"])
def test_a_mentioned_tag_does_not_swallow_the_report(page, tag):
    html = main(page(f"P[^a] and the <{tag}> tag.\n\nMore."))
    assert f"&lt;{tag}&gt; tag" in html and '<li id="ref-1">' in html


def test_an_open_attribute_leaves_the_output_the_same_on_every_run(page):
    assert not re.search("[0-9a-f]{16}", main(page("<div title='\n\nP[^a] it's <b>x</b>")))


def test_endless_nesting_is_refused(page):
    with pytest.raises(CitationsError, match="limit of 500"):
        page("<div>" * 501)


def test_chapters_keep_their_own_links_and_notes(page):
    chapter = "[site][x]\n\nP[^n] [text[^a]](https://t.example)\n\n[x]: https://{0}.example\n\n[^n]: Note {0}[^b].\n"
    html = page(chapter.format("one") + "\n<details>", chapter.format("two"), keep_footnotes=True)
    assert re.findall(r'href="https://(\w+).example">site', html) == ["one", "two"]
    assert re.findall(r'<li id="note:(\d)"><p>Note (\w+)', html) == [("0", "one"), ("1", "two")]
    assert html.count('href="https://t.example"') == 2 and main(html).index("</details>") < main(html).index("two")
    assert_links_land(html)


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
    report = Report(page_chapters([draft]), Settings(None, {}))
    rendered = render_page(report)
    html = main(rendered.content.decode())
    assert html.count(f"[Missing image: {label}]") == 2 and "<img" not in html
    found = rendered.diagnostics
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
