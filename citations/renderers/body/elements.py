"""The names of HTML's elements, by what we do with them."""

import nh3

MATHML = {
    *("math", "semantics", "annotation", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt"),
    *("mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd", "menclose"),
    *("mpadded", "mphantom", "mmultiscripts", "mprescripts"),
}
ALLOWED = (nh3.ALLOWED_TAGS | MATHML | {"section", "tfoot"}) - {"map", "area", "nav"}
# What these hold is no part of the text.
OPAQUE = {"script", "style", "title", "template", "iframe", "svg", "noembed", "noframes"}
# The reader is told that these were left out.
MEDIA = {"svg", "video", "audio", "iframe", "object", "embed"}
# The tags of these go, and their text stays.
_UNWRAPPED = {
    *("html", "head", "body", "main", "nav", "menu", "hgroup", "search", "address", "dialog", "slot", "map", "area"),
    *("base", "link", "meta", "param", "source", "track", "picture", "canvas", "font", "big", "nobr", "marquee"),
    *("form", "fieldset", "legend", "label", "input", "button", "select", "option", "optgroup", "datalist", "output"),
    *("meter", "progress", "noscript"),
}
# `textarea`, `xmp` and `plaintext` are left out: they would turn the markup after them into text.
ELEMENTS = ALLOWED | OPAQUE | MEDIA | _UNWRAPPED
VOID = {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"}
NEED_NO_END = {"br", "hr", "wbr", "p", "li", "dt", "dd", "tr", "td", "th"}
