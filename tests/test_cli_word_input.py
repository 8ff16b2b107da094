"""A Word file as the draft."""

import json
import re
from base64 import b64decode
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZipFile

import pytest
from cli_helpers import citations, files, prepare, read, write
from cli_helpers import folder as folder

from citations.pandoc import run_pandoc

DOT = "R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
PICTURE = b64decode(DOT)
NOTES = "Tides turn.[^n]\n\n[^n]: [Tides](https://example.com/tides)\n"
HEADER = '<w:hdr xmlns:w="urn:word"><w:p><w:r><w:t>Internal</w:t></w:r></w:p></w:hdr>'


def word_file(markdown, name="in.docx"):
    return write(name, run_pandoc(["--from=markdown", "--to=docx", "--output=-"], markdown, "the test"))


def with_picture(name="in.docx", picture=PICTURE):
    return word_file(f"See ![a dot]({write('dot.gif', picture)}) here.\n\n{NOTES}", name)


def test_a_word_file_is_a_chapter_like_any_other():
    done = citations("render", word_file(f"# 潮汐\n\n{NOTES}", "IN.DOCX"), write("two.md", NOTES), "--lang", "en")
    assert done.returncode == 0
    assert done.stdout.startswith("# 潮汐\n\nTides turn.[1]\n\nTides turn.[1]\n\n## References\n")


def test_the_title_page_is_kept():
    word_file("---\ntitle: Tides\nsubtitle: A study\nauthor: [Ann, Bo]\nabstract: In *short*.\n---\n\nText.\n")
    report = citations("render", "in.docx").stdout
    assert report.startswith("# Tides\n\nA study\n\nAnn\n\nBo\n\n") and report.endswith("In *short*.\n\nText.\n")


def test_pictures_go_beside_a_markdown_file_and_never_clash():
    other = PICTURE.replace(b"\x0a", b"\x0b")
    citations("render", with_picture("1.docx"), with_picture("2.docx", other), "-o", "out/my report.md")
    addresses = re.findall(r"!\[a dot\]\((my%20report_media/\w+\.gif)\)", read("out/my report.md"))
    assert [Path("out", unquote(address)).read_bytes() for address in addresses] == [PICTURE, other]


def test_a_picture_that_was_edited_is_not_overwritten():
    citations("render", with_picture(), "-o", "r.md")
    [picture] = Path("r_media").iterdir()
    picture.write_bytes(b"edited")
    citations("render", "in.docx", "-o", "r.md")
    assert picture.read_bytes() == b"edited"


def test_pictures_stay_inside_any_other_output():
    with_picture()
    before = files()
    assert f"![a dot](data:image/gif;base64,{DOT})" in citations("render", "in.docx").stdout
    assert citations("check", "in.docx").returncode == 0
    assert files() == before
    citations("render", "in.docx", "-o", "r.html")
    assert DOT in read("r.html")
    citations("render", "in.docx", "-o", "r.docx")
    with ZipFile("r.docx") as made:
        assert PICTURE in map(made.read, made.namelist())


def test_what_markdown_cannot_hold_is_reported():
    comment = '[Check this.]{.comment-start id="0" author="A"}Tides[]{.comment-end id="0"}'
    word_file(f'{comment} [never]{{.deletion author="A"}} turn.\n')
    with ZipFile("in.docx", "a") as archive:
        archive.writestr("word/header1.xml", HEADER)
        archive.writestr("word/charts/chart1.xml", "<chart/>")
    answer = json.loads(citations("render", "in.docx", "-o", "r.md", "--json").stdout)
    said = "\n".join(f"{found['severity']}: {found['message']}" for found in answer["diagnostics"])
    assert read("r.md") == "Tides turn.\n"
    for words in ("comments: Check this.", "Internal", "deletions: never", "warning: could not convert word/charts/"):
        assert words in said


def with_runs(runs):
    """Make in.docx with one paragraph, whose runs are this XML."""
    with ZipFile(word_file("RUNS\n", "blank.docx")) as blank, ZipFile("in.docx", "w") as made:
        for name in blank.namelist():
            made.writestr(name, blank.read(name).replace(b"RUNS</w:t></w:r>", f"</w:t></w:r>{runs}".encode()))
    return "in.docx"


def test_hidden_text_stays_out():
    run = '<w:r><w:rPr>{}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>'.format
    runs = run("", "潮汐") + run("<w:vanish/>", " (ask legal)") + run('<w:vanish w:val="0"/>', " turn.")
    done = citations("render", with_runs(runs))
    assert done.stdout == "潮汐 turn.\n" and "hidden text: (ask legal)" in done.stderr


def test_what_pandoc_drops_without_a_word_is_a_warning():
    picture = '<w:drawing><wp:inline><a:graphic><a:graphicData><pic:pic><a:blip r:embed="gone"/></pic:pic>'
    picture += "</a:graphicData></a:graphic></wp:inline></w:drawing>"
    box = "<w:drawing><w:txbxContent><w:p><w:r><w:t>Boxed words</w:t></w:r></w:p></w:txbxContent></w:drawing>"
    text, image, _ = citations("render", with_runs(f"<w:r>{picture}</w:r><w:r>{box}</w:r>")).stderr.splitlines()
    assert "warning removed_text" in text and text.endswith(": Boxed words")
    assert "warning missing_image could not convert 1 of the 1 pictures" in image


@pytest.mark.parametrize("flags", ["-o in.docx", "-o in.docx --to markdown", "-o r.md --citations-json in.docx"])
def test_the_word_file_is_never_overwritten(flags):
    with_picture()
    before, done = files(), citations("render", "in.docx", *flags.split())
    assert (done.returncode, files()) == (2, before) and done.stderr.startswith("error: in.docx: is the ")


def test_the_pipeline_command_does_not_rewrite_it_either():
    word_file("Tides.\n")
    before, done = files(), prepare("--report", "in.docx", "--evidence", "e.json")
    assert (done.returncode, files()) == (1, before) and "would be lost" in done.answer["error"]


def test_a_file_that_is_no_word_file():
    write("text.docx", "Tides.\n")
    with ZipFile("other.docx", "w") as archive:
        archive.writestr("notes.txt", "Tides.\n")
    write("cut.docx", Path(word_file("Tides.\n")).read_bytes()[2000:])
    for name in ("text.docx", "other.docx", "cut.docx"):
        done = citations("render", name)
        assert done.returncode == 2 and done.stderr.startswith(f"error: {name}: not a Word file")
