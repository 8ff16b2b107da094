"""The Word file: pandoc converts our HTML, and we give the result our styles."""

import re
from html import escape
from io import BytesIO
from string import Template
from zipfile import ZIP_DEFLATED, ZipFile

from citations.pandoc import run_pandoc
from citations.renderers.body.rendered import Rendered
from citations.renderers.body.safe_html import Body
from citations.renderers.word.assets import asset
from citations.renderers.word.markup import adapted
from citations.transform.visitor import Report

# Word substitutes another font of the same language where one is missing.
_EAST_ASIAN = {
    "zh": ("zh-CN", "Microsoft YaHei"),
    "zh-Hant": ("zh-TW", "Microsoft JhengHei"),
    "ja": ("ja-JP", "Yu Gothic"),
    "ko": ("ko-KR", "Malgun Gothic"),
}
_LATIN = {"de": "de-DE", "fr": "fr-FR", "es": "es-ES"}
_RELATIONSHIPS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_FOOTER_RELATIONSHIP = f'<Relationship Id="footer" Type="{_RELATIONSHIPS}/footer" Target="footer.xml"/>'
_FOOTER_TYPE = (
    '<Override PartName="/word/footer.xml"'
    ' ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"/>'
)
_A4 = (
    '<w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1304" w:right="1247" w:bottom="1304" w:left="1247"'
    ' w:header="709" w:footer="709" w:gutter="0"/></w:sectPr>'
)


def render_word(report: Report) -> Rendered:
    body = Body(report)
    body.write("citation", lambda token: f"<{token.tag}>{body.inner(token)}</{token.tag}>")
    body.write("citation_orphan", lambda token: f"<mark>{body.inner(token)}</mark>")
    for kind in ("citation_backlinks", "footnote_anchor"):
        body.write(kind, lambda _: "")
    html = body.html(lambda tokens: body.render(adapted(tokens)), keeps_remote_images=False)
    # In the sandbox pandoc reads no file and no URL. The images are in the HTML.
    arguments = ["--sandbox", "--from=html-auto_identifiers", "--to=docx", "--no-highlight", "--output=-"]
    docx = _restyled(run_pandoc(arguments, html, "Word output"), report.language, body.title())
    return Rendered(docx, tuple(body.diagnostics))


def _restyled(docx: bytes, language: str, title: str) -> bytes:
    tag, font = _EAST_ASIAN.get(language, _EAST_ASIAN["zh"])
    styles = Template(asset("styles.xml")).substitute(latin=_LATIN.get(language, "en-US"), asian=tag, font=font)
    title = escape("".join(filter(str.isprintable, " ".join(title.split()))))
    titled, output = f"<dc:title>{title}</dc:title>".encode(), BytesIO()
    with ZipFile(BytesIO(docx)) as source, ZipFile(output, "w", ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            if name == "word/styles.xml":
                content = styles.encode()
            elif name == "word/document.xml":
                content = _laid_out(content.decode()).encode()
            elif name == "docProps/core.xml":
                content = re.sub(rb"<dc:title(?: ?/>|></dc:title>)", lambda _: titled, content)
            elif name == "word/_rels/document.xml.rels":
                content = content.replace(b"</Relationships>", f"{_FOOTER_RELATIONSHIP}</Relationships>".encode())
            elif name == "[Content_Types].xml":
                content = content.replace(b"</Types>", f"{_FOOTER_TYPE}</Types>".encode())
            target.writestr(name, content)
        target.writestr("word/footer.xml", asset("footer.xml"))
    return output.getvalue()


def _laid_out(document: str) -> str:
    # Pandoc describes a picture by its address, which here is the whole picture again.
    document = re.sub(r'(<pic:cNvPr [^>]*?descr=")data:[^"]*', r"\1", document)
    document = re.sub("<w:sectPr ?/>", "<w:sectPr></w:sectPr>", document)
    document = document.replace("<w:sectPr>", '<w:sectPr><w:footerReference w:type="default" r:id="footer"/>')
    return document if "<w:pgSz" in document else document.replace("</w:sectPr>", _A4)
