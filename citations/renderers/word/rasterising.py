"""SVG to PNG, with novasvg, which comes with the extra for Mermaid."""

import re
from functools import cache
from html import unescape
from math import sqrt
from typing import NamedTuple

_INSTALL = 'in a checkout of markdown-citations, run: pip install ".[mermaid]"'
_SHARPNESS = 3  # pixels to each of the SVG's own, for print
_MAX_PIXELS = 8_000_000
# The library sets a text in a single font, and has no fallback for a character that the font lacks.
_WIDE_FONTS = (
    *("Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "Hiragino Sans GB"),
    *("WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei", "SimSun", "Heiti SC", "Microsoft JhengHei", "Yu Gothic"),
    *("Malgun Gothic", "Apple SD Gothic Neo", "Arial Unicode MS"),
)
_CJK = "[\u2e80-\u9fff\uac00-\ud7a3\uff01-\uff60]"
_OUTSIDE_FILE = r"""(?<=[\s:])href\s*=\s*(["'])(?!#|data:).*?\1"""


class NotRasterised(Exception):
    """Its message says why, and what to do."""


class Drawn(NamedTuple):
    png: bytes
    width: float  # in CSS pixels


def rasterised(svg: bytes) -> Drawn:
    try:
        import novasvg
    except ImportError as error:
        raise NotRasterised(f"the extra that makes a PNG of it is not installed; {_INSTALL}") from error
    # As in a browser, an image may not bring in other files.
    text = re.sub(f"(?s){_OUTSIDE_FILE}", 'href=""', svg.decode("utf-8-sig", errors="replace"))
    document = novasvg.Document.load_from_data(_in_a_font_that_has_it(text))
    if document is None or min(document.width, document.height) < 1:
        raise NotRasterised("it cannot be read; save it as PNG")
    scale = min(_SHARPNESS, sqrt(_MAX_PIXELS / (document.width * document.height)))
    width, height = (max(round(side * scale), 1) for side in (document.width, document.height))
    return Drawn(document.render_to_bitmap(width, height, novasvg.Color("#ffffff")).to_png(), document.width)


def _in_a_font_that_has_it(svg: str) -> str:
    words = unescape(" ".join(re.findall(">([^<>]+)<", svg)))
    needed = set(map(ord, re.findall(_CJK, words)))
    if not needed:
        return svg
    font = next((font for font in _WIDE_FONTS if needed <= _characters(font)), None)
    if not font:
        raise NotRasterised("no font on this machine has its Chinese, Japanese or Korean text; install Noto Sans CJK")
    drawing, end, rest = svg.rpartition("</svg>")
    return f'{drawing}<style>*{{font-family:"{font}" !important}}</style>{end}{rest}'


@cache
def _characters(font: str) -> frozenset[int]:
    from novasvg import fonts

    face = fonts.get_font_face(font)
    return frozenset(face.codepoints() if face else ())
