"""Drawing Mermaid fences, or saying why one is shown as code."""

import re
from base64 import b64encode
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from citations.model import Diagnostic, Severity
from citations.renderers.body import building
from citations.renderers.body.places import Places

MAX_LENGTH = 50_000  # Mermaid's own limit
_INSTALL = 'in a checkout of markdown-citations, run: pip install ".[mermaid]"'


class _NotDrawn(Exception):
    """Its message says why."""


class Draughtsman:
    """Turns the Mermaid fences of one chapter into images. As an image, an SVG runs no script and loads nothing."""

    def __init__(self, places: Places, description: str) -> None:
        self._places, self._description = places, description
        self.diagnostics: list[Diagnostic] = []

    def draw(self, tokens: Sequence[Token]) -> Iterator[Token]:
        for token in tokens:
            is_diagram = token.type == "fence" and token.info.lower().split()[:1] == ["mermaid"]
            yield from self._drawn(token) if is_diagram else [token]

    def _drawn(self, fence: Token) -> list[Token]:
        try:
            svg = _svg_of(fence.content)
        except _NotDrawn as cause:
            place = self._places.line(fence.map[0] if fence.map else 0)
            message = f"this Mermaid diagram is shown as code, because {cause}"
            self.diagnostics.append(Diagnostic("not_typeset", Severity.WARNING, message, *place))
            return [fence]
        image = Token("image", "img", 0, children=[building.text(self._description)])
        image.attrs["src"] = f"data:image/svg+xml;base64,{b64encode(_sized(svg).encode()).decode()}"
        paragraph = building.inline([image])
        paragraph.map = fence.map
        return building.block("paragraph", "p", [paragraph], "diagram")


def _svg_of(source: str) -> str:
    try:
        import mmdr
    except ImportError as error:
        raise _NotDrawn(f"the extra that draws it is not installed; {_INSTALL}") from error
    if len(source) > MAX_LENGTH:
        raise _NotDrawn(f"it is past the limit of {MAX_LENGTH:,} characters; split it")
    try:
        return str(mmdr.render(source).svg())
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic of the Rust library is no `Exception`
        raise _NotDrawn(f"it cannot be drawn: {' '.join(str(error).split())}") from error


def _sized(svg: str) -> str:
    """Mermaid asks for the full width, which would blow a small diagram up to it."""
    root, _, rest = svg.partition(">")
    box = re.search(r'viewBox="\S+ \S+ ([\d.]+) ([\d.]+)"', root)
    if not box:
        return svg
    root = re.sub(r' (?:width|height|style)="[^"]*"', "", root)
    return f'{root} width="{round(float(box[1]))}" height="{round(float(box[2]))}">{rest}'
