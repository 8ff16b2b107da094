import os
import shutil
from importlib.util import find_spec

import pytest
from page_helpers import PNG, document, source

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 360, "height": 640}
FILLER = "A paragraph that only takes up room.\n\n" * 40
TABLE = "|" + "Unbreakable_heading|" * 12 + "\n|" + "-|" * 12 + "\n|" + "x|" * 11 + "last[^b]|\n\n"
REPORT = f"# Title\n\n## One\n\nFirst[^a]\n\n{FILLER}{TABLE}## Two\n\n<div>Raw[^c][^d][^e]</div>\n\n{FILLER}"


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not path or not find_spec("playwright"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Chromium on PATH, and playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(browser, tmp_path):
    def open_page(text=REPORT, context=None, **options):
        file = tmp_path / "report.html"
        file.write_bytes(document(tmp_path, text, **{"cite": "range", **options}))
        page = browser.new_page(**{"viewport": DESKTOP, **(context or {})})
        page.requested, page.problems = [], []
        page.route("http*://**", lambda route: route.abort())
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("pageerror", lambda error: page.problems.append(error))
        page.on("console", lambda message: page.problems.append(message.text))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in browser.contexts:
        context.close()


def is_in_view(page, selector):
    box, size = page.locator(selector).bounding_box(), page.viewport_size
    return bool(box) and all(0 <= box[at] <= size[side] - box[side] for at, side in (("x", "width"), ("y", "height")))


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
@pytest.mark.parametrize("action", ["hover", "focus"])
def test_the_card_shows_inside_the_viewport(visit, viewport, action):
    page = visit(context={"viewport": viewport}, snippets={key: f"Quoted from {key}. " * 60 for key in "abcde"})
    for citation, keys in (("#cite-1", "a"), ("td #cite-2", "b"), ("#cite-3", "cde")):
        page.keyboard.press("Escape")
        getattr(page.locator(f"{citation} a").first, action)()
        page.locator(".card").wait_for()
        text = page.locator(".card").inner_text()
        assert is_in_view(page, ".card") and is_in_view(page, citation)
        assert [key for key in "abcde" if f"Survey {key}" in text and f"Quoted from {key}" in text] == list(keys)
    assert page.evaluate("document.querySelector('.table-scroll').scrollLeft") > 0
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def test_no_line_begins_with_a_citation(visit):
    page = visit("\n\n".join("字" * n + "。[^a] 又[^c][^e]" for n in range(10, 24)), {"viewport": PHONE}, cite="number")
    lefts = page.evaluate("[...document.querySelectorAll('.citation a')].map(a => a.getBoundingClientRect().left)")
    assert len(lefts) == 42 and min(lefts) > page.locator("main p").first.bounding_box()["x"]


def test_the_keyboard_opens_and_closes_the_card(visit):
    page = visit("[A link[^a]](https://x.example)")
    page.keyboard.press("Tab")
    assert "a.example · 2024-03-05" in page.locator(".card").inner_text()
    page.keyboard.press("Escape")
    assert page.locator(".card").is_hidden()


def test_the_card_goes_when_the_pointer_leaves(visit):
    page = visit()
    page.hover("#cite-1")
    page.hover(".card")
    assert page.locator(".card").is_visible()
    page.mouse.move(1, 1)
    page.locator(".card").wait_for(state="hidden")


def test_the_first_tap_shows_the_card_and_the_second_follows_the_link(visit):
    page = visit(context={"viewport": PHONE, "has_touch": True})
    page.tap("#cite-1 a")
    assert is_in_view(page, ".card") and "#" not in page.url
    page.tap("#cite-1 a")
    page.wait_for_url("**/*#ref-1")
    assert page.locator(".card").is_hidden()


@pytest.mark.parametrize("has_script", [True, False])
def test_a_click_lands_on_the_entry_and_the_back_link_returns(visit, has_script):
    page = visit(context={"java_script_enabled": has_script})
    page.click("#cite-2 a")
    assert is_in_view(page, "#ref-2:target") and not is_in_view(page, "#cite-2")
    page.click("#ref-2 .citation-backlinks a")
    assert is_in_view(page, "#cite-2:target") and not is_in_view(page, "#ref-2")


@pytest.mark.parametrize("toc", [True, False])
def test_the_contents_show_once_on_screen_and_once_in_print(visit, toc):
    page = visit(toc=toc)
    assert page.locator("a[href='#two']:visible").count() == page.locator(".sidebar [href='#two']:visible").count() == 1
    page.emulate_media(media="print")
    assert page.locator("a[href='#two']:visible").count() == page.locator("main [href='#two']:visible").count() == 1


def test_the_page_makes_no_request(visit, tmp_path):
    (tmp_path / "own.png").write_bytes(PNG)
    raw = '<link rel="stylesheet" href="x.css"><p style="background:url(x.png)">x</p><video src="x.mp4"></video>'
    page = visit(f"{REPORT}{raw}\n\n![own](own.png) ![gone](x.png) 中文’\n", lang="zh")
    page.hover("#cite-1")
    assert [url for url in page.requested if not url.startswith("data:")] == [page.url] and not page.problems
    assert page.evaluate("document.querySelector('img').naturalWidth") == 1


def test_no_script_of_the_report_or_a_source_runs(visit):
    attack = '<script>window.ran = 1</script><img src="data:image/png," onerror="window.ran = 1">'
    text = f'P[^a] {attack} <a href="javascript:window.ran = 1">link</a>\n\n{attack}'
    page = visit(text, records=[source("a", title=attack)], snippets={"a": f"</template>{attack}"})
    page.click("main a:text-is('link')")
    page.hover("#cite-1")
    assert page.locator(".card").inner_text().count(attack) == 2
    assert page.evaluate("window.ran") is None and not page.problems


def test_the_policy_stops_a_script_that_got_past_the_sanitiser(visit, tmp_path):
    page, file = visit(), tmp_path / "report.html"
    file.write_bytes(file.read_bytes().replace(b"<main>", b"<main><script>window.ran = 1</script>"))
    page.reload()
    assert page.evaluate("window.ran") is None and "Content Security Policy" in str(page.problems)


def box_of(page, selector):
    return page.locator(selector).evaluate("element => element.getBoundingClientRect().toJSON()")


def overlap(one, other):
    return all(
        one[low] < other[high] and other[low] < one[high] for low, high in (("left", "right"), ("top", "bottom"))
    )


def test_a_card_opens_with_the_evidence_for_its_own_passage(visit):
    snippets = {"a": ["🌊 The barrage made 540 GWh.", "The lagoon cost 1,300 million.", "Seals like the estuary."]}
    text = "The barrage made 540 GWh.[^a] The lagoon cost 1,300 million.[^a] The fleet has 77 turbines.[^a]"
    page = visit(text, snippets=snippets, claim="The fleet has 77 turbines.")
    for citation, figure, other in (("#cite-1", "540", "lagoon"), ("#cite-2", "1,300", "barrage")):
        page.focus(f"{citation} a")
        assert page.locator(".card mark").inner_text().startswith(figure) and other not in page.inner_text(".card")
    page.click(".card summary")
    assert "barrage" in page.inner_text(".card") and "Seals" in page.inner_text(".card")
    page.focus("#cite-3 a")
    assert "A model’s note" in page.locator(".card blockquote", has=page.locator("mark")).inner_text()


def test_the_keyboard_reaches_the_folded_evidence(visit):
    page = visit("Tides rose.[^a]", snippets={"a": ["Tides rose.", "Seals like the estuary."]})
    for key in ("Tab", "ArrowDown", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    assert "Seals" in page.inner_text(".card")
    page.keyboard.press("Escape")
    assert page.locator(".card").is_hidden() and page.locator("#cite-1 a:focus").count() == 1


@pytest.mark.parametrize("context", [{}, {"viewport": PHONE, "has_touch": True}], ids=["desktop", "phone"])
@pytest.mark.parametrize("block", ["td", "p"])
def test_a_card_low_in_the_window_leaves_its_passage_in_view(visit, context, block):
    passage = "The words that are checked. " * 5 + "[^a]"
    text = f"|A|B|\n|-|-|\n|{passage}|{'Other words. ' * 10}|" if block == "td" else passage
    page = visit(f"{FILLER}{text}\n\n{FILLER}", context, snippets={"a": "Long evidence. " * 60})
    page.locator(f"{block}:has(#cite-1)").evaluate("block => block.scrollIntoView({block: 'end'})")
    (page.tap if context else page.focus)("#cite-1 a")
    assert is_in_view(page, ".card") and is_in_view(page, "#cite-1") and box_of(page, ".card")["height"] > 250
    assert not overlap(box_of(page, ".card"), box_of(page, f"{block}:has(#cite-1)"))


def test_the_arrow_returns_to_the_use_that_was_followed(visit):
    page = visit(f"First[^a]\n\n{FILLER}Later[^a]\n\n{FILLER}")
    page.click("#cite-2 a")
    page.click("#ref-1 .citation-backlinks a:first-child")
    page.wait_for_selector("#cite-2 a:focus")
    assert is_in_view(page, "#cite-2:target") and page.locator(".card").is_hidden()


def test_without_a_script_an_entry_lists_its_uses(visit):
    page = visit(f"First[^a]\n\n{FILLER}Later[^a]\n\n{FILLER}", {"java_script_enabled": False})
    page.click("#cite-2 a")
    page.click("#ref-1 .citation-backlinks a:text-is('2')")
    assert is_in_view(page, "#cite-2:target")


@pytest.mark.parametrize("has_script", [True, False])
def test_a_phone_has_the_contents_within_reach(visit, has_script):
    page = visit(context={"viewport": PHONE, "java_script_enabled": has_script})
    page.locator("#cite-2").scroll_into_view_if_needed()
    assert is_in_view(page, ".contents-bar") and page.locator(".sidebar").is_hidden()
    page.click(".contents-bar")
    page.click(".sidebar a:text-is('Two')")
    assert is_in_view(page, "#two") and box_of(page, "#two")["top"] >= box_of(page, ".contents-bar")["bottom"]
    if has_script:
        page.wait_for_selector(".current-section:text-is('Two')")
        assert page.locator(".sidebar").is_hidden()


def test_the_contents_mark_the_section_and_keep_it_in_view(visit):
    page = visit("".join(f"## Part {n}\n\n### Detail {n}\n\n{FILLER}" for n in range(30)))
    page.click(".sidebar a:text-is('Part 1')")
    page.wait_for_selector("[aria-current]:text-is('Part 1')")
    page.locator("#detail-25").evaluate("heading => heading.scrollIntoView()")
    page.wait_for_selector("[aria-current]:text-is('Detail 25')")
    assert is_in_view(page, "[aria-current]")


@pytest.mark.parametrize(
    ("context", "least_width"),
    [({}, 900), ({"java_script_enabled": False}, 900), ({"viewport": PHONE}, 300)],
    ids=["desktop", "no script", "phone"],
)
def test_a_large_table_uses_the_window_and_keeps_its_header(visit, context, least_width):
    rows = ("|" + "Some words that fill a cell of the table, and go on.|" * 6 + "\n") * 40
    page = visit("## One\n\n## Two\n\n" + "|Head" * 6 + "|\n" + "|-" * 6 + "|\n" + rows, context)
    page.locator(".table-scroll").evaluate("box => box.scrollIntoView()")
    page.locator("tr:nth-child(30) td:first-child").evaluate("cell => cell.scrollIntoView({block: 'nearest'})")
    assert is_in_view(page, "th:first-child") and box_of(page, ".table-scroll")["width"] > least_width
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.mark.parametrize("has_script", [True, False])
def test_long_math_wraps_or_scrolls_on_a_phone(visit, has_script):
    terms = " + ".join(f"x_{{{n}}}" for n in range(30))
    page = visit(f"${terms}$\n\n$\\frac{{{terms}}}{{2}}$", {"viewport": PHONE, "java_script_enabled": has_script})
    assert is_in_view(page, "p:first-child > .piece:last-child")
    assert page.locator("p + p .piece").evaluate("piece => (piece.scrollLeft = 100) && piece.scrollLeft") == 100
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_paper_gets_addresses_whole_numbers_and_whole_formulas(visit):
    table = "|Head" * 14 + "|\n" + "|-" * 14 + "|\n" + "|204,331,000" * 14 + "|"
    page = visit(f"P[^a]\n\n{table}\n\n$$\\frac{{{'x+' * 60}x}}{{2}}$$", {"viewport": {"width": 660, "height": 900}})
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert "a.example · 2024-03-05\nhttps://www.a.example/survey" in page.inner_text("#ref-1")
    lines = "cell => { const text = new Range(); text.selectNodeContents(cell); return text.getClientRects().length }"
    assert page.locator("td").first.evaluate(lines) == 1 and box_of(page, "math")["right"] <= 660
    assert page.locator("table.turned").count() == 1 and box_of(page, "table")["width"] <= 240 / 25.4 * 96 + 14


@pytest.mark.parametrize("has_script", [True, False])
def test_the_notice_of_a_blocked_report_leads_to_the_fault(visit, has_script):
    page = visit(f"{REPORT}Lost[^ghost]\n\n{FILLER}", {"java_script_enabled": has_script})
    assert is_in_view(page, ".blocked") and not is_in_view(page, ".citation-orphan")
    page.click(".blocked a")
    assert is_in_view(page, ".citation-orphan")


@pytest.mark.parametrize(("scheme", "colour", "lightness"), [("dark", "#333", 0.8), ("light", "#fff", 0.6)])
def test_a_writers_colour_is_legible(visit, scheme, colour, lightness):
    page = visit(f'<span style="color:{colour}">Words</span>', {"color_scheme": scheme})
    fill = page.locator("main span").evaluate("span => getComputedStyle(span).webkitTextFillColor")
    assert fill.startswith(f"oklch({lightness} ")


def test_a_finger_can_hit_each_citation(visit):
    page = visit("P[^a][^b]\n\n|h|\n|-|\n|Q[^a][^b]|", {"viewport": PHONE, "has_touch": True}, cite="number")
    boxes = [box_of(page, f"#cite-{n} a") for n in range(1, 5)]
    assert all(box["width"] >= 24 and box["height"] >= 24 for box in boxes)
