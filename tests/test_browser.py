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


def test_the_contents_show_once_on_screen_and_once_in_print(visit):
    page = visit(toc=True)
    assert page.locator(".sidebar ul").is_visible() and page.locator(".citation-toc").is_hidden()
    page.emulate_media(media="print")
    assert page.locator(".sidebar").is_hidden() and page.locator(".citation-toc").is_visible()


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
