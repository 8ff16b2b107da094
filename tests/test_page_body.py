"""Nothing is lost or leaked in the HTML that the page and the Word file are made from."""

import re
import sys
from base64 import b64decode

import pytest
from page_helpers import assert_links_land, document, main, rendered, source, words_of


@pytest.fixture
def body(tmp_path):
    return lambda *chapters, **options: main(document(tmp_path, *chapters, lang="en", **options).decode())


@pytest.mark.parametrize(
    "text",
    [
        "Save tides-<region>.csv as List<Reading>.",
        "A Vec<U>, a List<Object> and a <table> or <input> with <some hidden cost>.",
        "Both <answer>tags</answer> show, and so does a <think> that is only named.",
        "<query>\nhigh water\n</query>",
    ],
)
def test_words_in_angle_brackets_are_text(body, text):
    assert words_of(body(text)) == " ".join(text.split())


def test_words_in_angle_brackets_are_text_inside_raw_html(body):
    assert "<td>List&lt;Reading&gt;</td>" in body("<table><tr><td>List<Reading></td></tr></table>")


@pytest.mark.parametrize(
    "text",
    [
        "Up <span hidden>secret <span>secret</span> secret</span> down",
        "Up <b STYLE='color:red; display : none'>secret</b> down",
        'Up <span style="visibility:hidden">secret\n\ndown',
        "Up <think>secret</think> down",
        "Up\n\n<think>secret</think> down",
        "Up down\n\n<think>secret\n---\n\nsecret\n\n## secret",
        "Up down\n\n  <thinking>\nsecret\n\n## secret\n\n- secret\n\n| secret |\n|-|\n\n$\\secret$",
        "Up\n\n<think>\nsecret\n\n## secret\n\n    </think>\n\ndown",
        "Up\n\n<think>\nsecret\n\n- secret\n</think>\n\ndown",
        "Up\n\n<div hidden>\n\n## secret\n\n| secret |\n|-|\n\n$\\secret$ ![secret](secret.png)\n\n</div>\n\ndown",
        "secret\n\n**secret**\n</think>\n\nUp down",
        "secret\n\nsecret.</think>Up down",
        "secret.</think>Up down",
        "secret\n\n</think>\nUp down",
        "secret\n\n- secret\n- secret\n</think>\nUp down",
        "Up\n\n<div hidden>secret\n\nsecret\n\n## down",
        "<table><tr><td>Up </td></tr><tr hidden><td>secret</td></tr><tr><td>down</td></tr></table>",
        'Up <img hidden src="secret.png"> <!-- secret --> <template>secret</template> down',
    ],
)
def test_hidden_text_stays_out(tmp_path, text):
    page = rendered(tmp_path, text)
    assert b"secret" not in page.content and not page.diagnostics
    assert words_of(main(page.content.decode())) == "Up down"


def test_unfinished_reasoning_ends_with_its_chapter_and_leaves_the_bibliography(tmp_path):
    chapters = ["Up[^a]\n\n<think>\n\n## secret\n\nsecret[^b]", "Down[^c]\n\n<think>secret\n\n## secret"]
    page = rendered(tmp_path, *chapters, toc=True).content.decode()
    assert "secret" not in page and "Survey b" not in page
    assert words_of(main(page)).startswith("Up[1] Down[2] References Survey a")


@pytest.mark.parametrize("attribute", ['title="hidden"', 'aria-hidden="true"', 'style="overflow:hidden"'])
def test_the_word_hidden_elsewhere_hides_nothing(body, attribute):
    assert words_of(body(f"<span {attribute}>Up</span>")) == "Up"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a<b$", "<mi>a</mi><mo>&lt;</mo><mi>b</mi>"),
        (r"\(x_1\)", "<msub>"),
        (r"\( s(x) \) \(n + 1\) \(AI\)", "</mn></mrow></math></span> (AI)"),
        ("\\[\ny^2\n\\]", '<math displaystyle="true"><mrow><msup>'),
        (r"$`\sqrt{x}`$", "<math><mrow><msqrt>"),
        ("```math\n\\sqrt{x}\n```", '<math displaystyle="true"><mrow><msqrt>'),
        (r"$$h \tag{3}$$", '<span class="formula-number">(3)</span>'),
        ("$$\nh\n$$ (eq1)", '<span class="formula-number">(eq1)</span>'),
        (r"$\boxed{x}$", '<menclose notation="box">'),
        (r"$\cancel{x}$", '<menclose notation="updiagonalstrike">'),
        (r"$\text{<b>5\%</b>}$", "<mtext>&lt;b&gt;5%&lt;/b&gt;</mtext>"),
        (r"$\mathcal L \mathbf{Ax}$", "<mi>ℒ</mi><mrow><mi>𝐀</mi><mi>𝐱</mi>"),
        (r"$\mathrm{d}$", '<mi mathvariant="normal">d</mi>'),
        (r"$\binom{n}{k}$", "<mtable>"),
        (r"$$\lim_{n} x$$", "<munder>"),
        (r"$$a \\ b$$", "</mtr><mtr>"),
    ],
)
def test_math_is_typeset(body, text, expected):
    assert expected in body(text)


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\begin{aligned} a &= b \\[2pt] c &= d \end{aligned}", "a=bc=d"),
        (r"\begin{align} a &= b \tag{7} \\ c &= d \tag{8} \end{align}", "a=b(7)c=d(8)"),
        (r"\begin{equation} a \label{eq:a} \end{equation}", "a"),
        ("r = 5% + x", "r=5%+x"),
        (r"x\_i \\approx 2^8 \= 256", "xi≈28=256"),
        (r"z^\* \cdot max\_len", "z*·max_len"),
        (r"a=1\\bc=2", "a=1bc=2"),
        (r"\text{CO$_{2}$ at 5 \mu{}m {only}}", "CO2 at 5 μm only"),
    ],
)
def test_a_formula_gains_and_loses_nothing(body, tex, shown):
    assert words_of(body(f"$$\n{tex}\n$$")) == shown


@pytest.mark.parametrize(
    ("tex", "cause"),
    [
        (r"\ce{H2O}", r"the command \ce is not known"),
        (r"\begin{tikzcd}a\end{tikzcd}", "the environment tikzcd is not known"),
        (r"\frac{a}", "lacks an argument"),
        ("x^", "not well formed"),
        ("{" * 2000, "not well formed"),
        ("x" * 10_001, "past the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_formula_that_cannot_be_set_is_shown_and_reported(tmp_path, tex, cause):
    page = rendered(tmp_path, f"`{tex}`\n\nOne\ntwo ${tex}$ and ${tex}$")
    assert main(page.content.decode()).count(f"<code>{tex}</code>") == 3
    assert [(d.code, d.line, d.column) for d in page.diagnostics] == [
        ("not_typeset", 4, 6),
        ("not_typeset", 4, 13 + len(tex)),
    ]
    assert cause in page.diagnostics[0].message


def test_a_mermaid_fence_is_drawn_at_its_own_size(body):
    pytest.importorskip("mmdr", reason="needs the mermaid extra")
    image = re.search(r'src="data:image/svg\+xml;base64,(.*?)"', body("```mermaid\ngraph LR\n A[潮汐] --> B\n```"))
    svg = b64decode(image[1]).decode()
    assert "潮汐" in svg and re.match(r'<svg[^>]* width="\d+" height="\d+">', svg)


@pytest.mark.parametrize(("has_extra", "cause"), [(True, "cannot be drawn"), (False, '".[mermaid]"')])
def test_a_diagram_that_is_not_drawn_is_shown_and_reported(tmp_path, monkeypatch, has_extra, cause):
    if has_extra:
        pytest.importorskip("mmdr", reason="needs the mermaid extra")
    else:
        monkeypatch.setitem(sys.modules, "mmdr", None)
    page = rendered(tmp_path, "Text\n\n```mermaid\nno such kind\n```")
    [warning] = page.diagnostics
    assert (warning.code, warning.line) == ("not_typeset", 3) and cause in warning.message
    assert b"no such kind" in page.content


@pytest.mark.parametrize(
    ("text", "kind", "title"),
    [
        ("> [!tip] Spring *tides*\n> Text", "tip", "Spring <em>tides</em>"),
        ("> [!danger]- Folded\n>\n> Text", "caution", "Folded"),
        ("> [!example]\n> Text", "note", "Example"),
    ],
)
def test_a_callout_has_its_title(body, text, kind, title):
    html = body(text)
    assert f'class="callout callout-{kind}"' in html and f'<p class="callout-title">{title}</p>\n<p>Text</p>' in html


def test_a_heading_has_the_id_that_it_names(tmp_path):
    html = document(
        tmp_path, "## Cost[^a] {#sec:cost}\n\nRisk {#risk .wide}\n---\n\n[up](#sec:cost)", toc=True
    ).decode()
    assert '<h2 id="sec:cost">Cost<sup' in html and '<h2 id="risk">Risk</h2>' in html and "{#" not in main(html)
    assert_links_land(html)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("称为“潮位”\n上升", "称为“潮位”上升"),
        ("上升[^a]\n**明显**\n。", "上升[1]明显。"),
        ("上升，\nGDP", "上升，GDP"),
        ("“rise”\n“fall”", "“rise” “fall”"),
        ("조수\n상승", "조수 상승"),
    ],
)
def test_a_line_break_is_no_space_in_chinese(body, text, shown):
    assert words_of(body(text).partition("</p>")[0]) == shown


@pytest.mark.parametrize(
    ("text", "links"),
    [
        ("(see www.x.example/a_(b)).", ["https://www.x.example/a_(b)"]),
        (
            "在https://x.example上，或https://y.example/潮汐。",
            ["https://x.example", "https://y.example/%E6%BD%AE%E6%B1%90"],
        ),
        ("setup.py, `https://x.example` and https://", []),
    ],
)
def test_bare_urls_are_links(body, text, links):
    html = body(text)
    assert re.findall('href="(.*?)"', html) == links and words_of(html) == text.replace("`", "")


def test_a_blocked_report_opens_with_a_link_to_each_fault(tmp_path):
    html = document(tmp_path, "# T\n\nP[^a][^ghost]", "Fine\n\n<div>Q[^lost]</div>\n\n|h|\n|-|\n|R[^gone]|").decode()
    notice, _, text = main(html).partition("<h1")
    links = re.findall(r'<a href="#(.*?)">(.*?)</a>', notice)
    assert [label for _, label in links] == ["chapter1.md, Line 3", "chapter2.md, Line 3", "chapter2.md, Line 7"]
    for (anchor, _), key in zip(links, ("ghost", "lost", "gone"), strict=True):
        assert re.search(r"\[\^(\w+)]", text.partition(f'id="{anchor}"')[2])[1] == key
    assert str(tmp_path) not in html
    assert_links_land(html)


def test_the_notice_names_no_folder(tmp_path):
    folder = tmp_path / "my reports"
    folder.mkdir()
    html = document(folder, "P[^a]", records=[source("a"), source("b", id="a")]).decode()
    assert "d1.evidence.json" in main(html) and "my reports" not in html


def test_a_deliverable_report_has_no_notice(body):
    assert "blocked" not in body("P[^a] ![warns](missing.png)")


@pytest.mark.parametrize("block", ["- <think>", "> <think>", "<p><think></p>"])
def test_a_think_tag_inside_another_block_hides_nothing(body, block):
    assert words_of(body(f"{block}\n\nUp")) == "<think> Up"


@pytest.mark.parametrize("raw", ["", "<kbd>K</kbd>"])
def test_no_id_repeats_with_or_without_raw_html(body, raw):
    assert body(f"## A {{#x}}\n\n## B {{#x}}\n\n{raw}").count('id="x"') == 1


@pytest.mark.parametrize("block", ["{}", "- {}", "> {}", "| {} |\n|-|", "## {}"])
@pytest.mark.parametrize("link", ["[Up](tide:open)", "<tide:open>", "[Up](data:image/png;base64,AAAA)"])
def test_a_link_that_is_not_to_the_web_is_checked_in_a_report_without_raw_html(body, block, link):
    assert "href" not in body(block.format(link))


def test_plain_blocks_inside_raw_html_stay_inside_it(body):
    html = body("<details>\n\n" + "Plain words.\n\n" * 5000 + "</details>\n\nAfter")
    assert html.partition("</details>")[0].count("Plain words.") == 5000
