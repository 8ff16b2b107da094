"""The look of the Word file: our template, or a firm's own."""

import re
from zipfile import ZipFile

import pytest
from page_helpers import PNG
from word_helpers import WIDE_TABLE, W, value, word_file

from citations.model import CitationsError

pytest.importorskip("pypandoc", reason="needs the pandoc extra")
R = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
NAMESPACES = f'xmlns:w="{W[1:-1]}" xmlns:r="{R}"'
REPORT = f"# Title\n\n{'Text. ' * 300}[^a]\n\n{WIDE_TABLE}## End\n"


def relationships(**targets):
    listed = [f'<Relationship Id="{name}" Type="{R}/{kind}" Target="{to}"/>' for name, (kind, to) in targets.items()]
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{"".join(listed)}</Relationships>'


def style(style_id, name, properties=""):
    return f'<w:style w:type="paragraph" w:styleId="{style_id}"><w:name w:val="{name}"/>{properties}</w:style>'


def firms_template(folder, page='<w:pgSz w:w="12240" w:h="15840"/>'):
    """An earlier report with a cover, saved by a Chinese Word, which makes up its own ids for styles."""
    cover = (
        '<w:headerReference w:type="default" r:id="rId1"/><w:footerReference w:type="default" r:id="rId2"/>'
        '<w:pgSz w:w="5000" w:h="5000"/>'
    )
    last = (
        f'<w:footerReference w:type="default" r:id="rId3"/>{page}'
        '<w:pgMar w:top="900" w:right="2000" w:bottom="900" w:left="2000" w:header="400" w:footer="400" w:gutter="0"/>'
        '<w:pgNumType w:start="5"/><w:titlePg/>'
    )
    body = f"<w:p><w:pPr><w:sectPr>{cover}</w:sectPr></w:pPr><w:r><w:t>OLD</w:t></w:r></w:p><w:sectPr>{last}</w:sectPr>"
    styles = style("a", "Normal") + style("1", "heading 1", '<w:rPr><w:color w:val="AA0000"/></w:rPr>')
    parts = {
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{styles}{style('Compact', 'Small Print')}</w:styles>",
        "word/_rels/document.xml.rels": relationships(
            rId1=("header", "header1.xml"),
            rId2=("footer", "footer1.xml"),
            rId3=("footer", "footer2.xml"),
            rId4=("image", "media/image2.png"),
        ),
        "word/header1.xml": f"<w:hdr {NAMESPACES}><w:p><w:r><w:t>Quay and Marsh</w:t></w:r></w:p></w:hdr>",
        "word/footer1.xml": f"<w:ftr {NAMESPACES}><w:p><w:r><w:t>OLD</w:t></w:r></w:p></w:ftr>",
        "word/footer2.xml": f"<w:ftr {NAMESPACES}><w:p><w:r><w:t>Confidential</w:t></w:r></w:p></w:ftr>",
        "word/_rels/header1.xml.rels": relationships(rId1=("image", "media/image1.png")),
        "word/media/image1.png": PNG,
        "word/media/image2.png": PNG + b"OLD",
        "word/settings.xml": f'<w:settings {NAMESPACES}><w:attachedTemplate r:id="OLD"/></w:settings>',
        "word/_rels/settings.xml.rels": relationships(OLD=("attachedTemplate", "file:///C:/OLD.dotx")),
        "docProps/app.xml": "<Properties><TitlesOfParts>OLD</TitlesOfParts></Properties>",
    }
    with ZipFile(folder / "firm.docx", "w") as docx:
        for name, content in parts.items():
            docx.writestr(name, content)
    return folder / "firm.docx"


def part_behind(word, reference):
    listed = word.parts["word/_rels/document.xml.rels"].decode()
    relationship = re.search(f'<Relationship [^>]*Id="{reference.get(f"{{{R}}}id")}"[^>]*>', listed)[0]
    name = "word/" + re.search('Target="([^"]*)"', relationship)[1]
    assert f"/{name}".encode() in word.parts["[Content_Types].xml"]
    return word.parts[name].decode()


def test_our_pages_are_a4_and_numbered(tmp_path):
    word = word_file(tmp_path, "Text")
    [section] = word.all("sectPr")
    assert value(section, "pgSz", "w") == "11906" and "PAGE" in part_behind(word, section[0])


def test_every_section_has_the_firms_page_header_and_footer(tmp_path):
    word = word_file(tmp_path, REPORT, reference_doc=firms_template(tmp_path))
    sections = word.all("sectPr")
    assert [value(section, "pgSz", "w") for section in sections] == ["12240", "15840", "12240"]
    for section in sections:
        assert value(section, "pgMar", "left") == "2000"
        assert "Quay and Marsh" in part_behind(word, section.find(W + "headerReference"))
        assert "Confidential" in part_behind(word, section.find(W + "footerReference"))


def test_only_the_first_section_has_a_title_page_and_a_first_number(tmp_path):
    word = word_file(tmp_path, REPORT, reference_doc=firms_template(tmp_path))
    assert [value(section, "pgNumType", "start") for section in word.all("sectPr")] == ["5", None, None]
    assert len(word.all("titlePg")) == 1


def test_a_template_in_landscape_is_never_turned(tmp_path):
    template = firms_template(tmp_path, '<w:pgSz w:w="15840" w:h="12240" w:orient="landscape"/>')
    assert len(word_file(tmp_path, REPORT, reference_doc=template).all("sectPr")) == 1


def test_the_firms_styles_win_and_ours_fill_the_gaps(tmp_path):
    word = word_file(tmp_path, "# Title\n\n- item\n\n|a|\n|-|\n", reference_doc=firms_template(tmp_path))
    styles = {style.get(W + "styleId"): style for style in word.all("style", "styles")}
    heading, item, cell = (styles[style_id] for style_id, _ in word.paragraphs)
    assert value(heading, "color") == "AA0000"
    assert value(item, "name") == "Compact" and value(styles["Compact"], "name") == "Small Print"
    assert value(item, "basedOn") == value(cell, "basedOn") == "a"
    assert value(styles["Table"], "insideV") == "single"


def test_nothing_of_the_templates_own_report_comes_along(tmp_path):
    word = word_file(tmp_path, "Text", reference_doc=firms_template(tmp_path))
    assert [name for name, content in word.parts.items() if b"OLD" in content] == []
    assert word.pictures == [PNG]


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xd0\xcf\x11\xe0 an old .doc",
        {"xl/workbook.xml": "<a/>"},
        {"word/document.xml": "<a", "word/styles.xml": ""},
    ],
    ids=["empty", "binary", "a workbook", "damaged"],
)
def test_a_file_that_is_no_docx_is_named(tmp_path, content):
    path = tmp_path / "firm.docx"
    if isinstance(content, bytes):
        path.write_bytes(content)
    else:
        with ZipFile(path, "w") as archive:
            for name, xml in content.items():
                archive.writestr(name, xml)
    with pytest.raises(CitationsError, match=r"firm\.docx: the reference document is not a Word file"):
        word_file(tmp_path, "Text", reference_doc=path)


def test_a_missing_template_is_named(tmp_path):
    with pytest.raises(CitationsError, match=r"firm\.docx: cannot read"):
        word_file(tmp_path, "Text", reference_doc=tmp_path / "firm.docx")
