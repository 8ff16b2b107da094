import re
from html import unescape

import pytest
from page_helpers import assert_links_land, document, main, rendered, source, words_of

from citations.labels import LABELS
from citations.model import CitationsError
from citations.renderers.body.phrases import WORDS


@pytest.fixture
def page(tmp_path):
    return lambda *chapters, **options: document(tmp_path, *chapters, **options).decode()


def cards(html):
    return html[html.index("<template") : html.index("</template>")]


def test_citations_and_entries_link_to_each_other(page):
    html = page("# T\n\n## 市场\n\nP[^a] Q[^a]\n\n## 市场\n\n<div>R[^a][^b]</div>\n", toc=True)
    assert_links_land(html)
    entry = re.search(r'<li id="ref-1">.*?</li>', html, re.S)[0]
    assert re.findall(r'href="#(.*?)"', entry) == ["cite-1", "cite-1", "cite-2", "cite-3"]


def test_a_card_is_stored_once_and_a_range_names_all_its_sources(page):
    html = page("P[^a][^b][^c] Q[^b]\n\n<div>R[^c]</div>", cite="range")
    assert re.findall(r'data-sources="(.*?)"', main(html)) == ["1-3", "2", "3"]
    assert html.count("Words quoted from b.") == 1
    assert all(text in cards(html) for text in ("Survey b", "b.example · 2024-03-05", "Primary source"))


def test_evidence_can_be_left_out(tmp_path):
    default, without = rendered(tmp_path, "P[^a]"), rendered(tmp_path, "P[^a]", evidence=False)
    assert default.has_evidence and b"Words quoted from a" in default.content
    assert not without.has_evidence and b"Words quoted" not in without.content and b"Survey a" in without.content


def test_evidence_of_uncited_sources_and_unneeded_claims_stays_out(page):
    html = page("Tides rose.[^a]", claim="A note that no figure needs.")
    assert "Words quoted from b" not in html and "A note that" not in html


def test_a_page_grows_with_its_citations_and_not_with_their_evidence(page):
    snippets = {"a": [f"Station {n} reported. " + "More words. " * 40 for n in range(100, 200)]}
    few, many = (len(page("Station 150 reported.[^a]\n\n" * count, snippets=snippets)) for count in (100, 200))
    assert many - few < 100 * 500


def test_a_linked_title_gets_its_site_date_and_printed_address(page):
    html = main(page("P[^a]", records=[source("a", url="https://www.a.example/%E6%BD%AE%2F")]))
    entry = re.search(r'<li id="ref-1">.*?</li>', html, re.S)[0]
    assert words_of(entry).startswith("Survey a a.example · 2024-03-05")
    assert '<span class="entry-url on-paper">https://www.a.example/潮%2F</span>' in entry


def test_a_card_holds_the_words_that_a_citations_own_link_points_to(tmp_path):
    link = "https://www.a.example/survey#:~:text=before-,High%20water%2C%20<b>,at%20noon,-after"
    page = rendered(tmp_path, f"P[^a]({link})", evidence=False)
    assert "<span>High water, &lt;b&gt; … at noon</span>" in cards(page.content.decode()) and not page.has_evidence


def test_a_long_report_is_whole_when_written_in_batches(page):
    records = [source(f"s{n}") for n in range(1100)]
    html = page("<details>\n\n" + "".join(f"**P**[^s{n}]\n\n" for n in range(1100)) + "</details>", records=records)
    assert main(html).partition("</details>")[0].count("<strong>P</strong>") == 1100
    assert re.search(r'<ol class="citation-references" start="1001">\s*<li id="ref-1001">', html)
    assert_links_land(html)


def test_ranges_cost_what_was_written(tmp_path):
    entries = "".join(f"{n}. [Survey](https://x.example/{n})\n" for n in range(1, 201))
    records = [source(f"s{n}", url=f"https://x.example/{n}") for n in range(1, 201)]
    few, many = (
        len(document(tmp_path, "P[1-200]\n\n" * count + f"## References\n\n{entries}", records=records))
        for count in (60, 120)
    )
    assert many - few < 60 * 400


def test_a_style_keeps_its_own_format(page):
    html = main(page("P[^a]", style="gbt7714"))
    assert "[EB/OL]" in html and "entry-facts" not in html and "entry-url" not in html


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
        ("## ---", '<hr id="---">'),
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
