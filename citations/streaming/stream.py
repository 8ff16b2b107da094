"""`Stream`: the text goes out as it comes in, but for what the next characters could change."""

import re
from dataclasses import replace
from typing import Unpack

from citations.api import plan_of, render
from citations.files import REPORT_LIMIT, check_size
from citations.model import CitationsError, Diagnostic, Options, Result, Severity
from citations.parsing.cut_off import closer_of
from citations.parsing.positions import InputText
from citations.plan import Plan
from citations.renderers.markdown.report import render_markdown
from citations.settings import Settings
from citations.sources.pool import Pool
from citations.streaming.holding import first_hold
from citations.streaming.rules import rules_for
from citations.streaming.window import before_lone_runs, before_run, context_after, parse_window
from citations.streaming.writing import RunWriter

_ONLY_MARKERS = re.compile(r"(?:\[[\w^.-]*+]?)++\Z")  # they wait for what follows, so a parse would tell nothing
_SMALL_WINDOW = 1500
_RETRY_SHARE = 16  # a larger window is parsed again only once it has grown by this part, which keeps the cost linear


class Stream:
    """Number the citations of an answer while a model writes it.

    It takes the options of `render`, except those that need the whole text: an outline, a table of contents, a CSL
    style and `numbers="keep"`.
    """

    def __init__(self, sources: Pool, *, file: str = "<report>", **options: Unpack[Options]) -> None:
        self._settings = _settings_for(sources, options)
        self._file = file
        self._writer = RunWriter(self._settings)
        self._rules = rules_for(self._settings, self._writer.scope.knows)
        self._received: list[str] = []
        self._sent: list[str] = []
        self._context: list[str] = []
        self._held = ""
        self._size = self._retry_at = 0
        self._result: Result | None = None

    @property
    def result(self) -> Result:
        """What `render` gives for the whole text. It is there once the stream is closed."""
        if not self._result:
            raise CitationsError("the stream has no result yet: call close() first")
        return self._result

    def feed(self, chunk: str) -> str:
        """Take the next piece of the text, and return the finished text that nothing can change any more."""
        if self._result:
            raise CitationsError("feed() was called after close(); make a new Stream for each answer")
        if not isinstance(chunk, str):
            raise CitationsError(f"feed() takes text, not {type(chunk).__name__}")
        self._size += len(chunk)
        check_size(self._size, REPORT_LIMIT, self._file)
        self._received.append(chunk)
        self._held += chunk
        opener = self._rules.opener.search(self._held)
        if opener and self._size >= self._retry_at and not _ONLY_MARKERS.match(self._held, opener.start()):
            finished = self._take_settled()
        else:
            finished = self._take_plain(opener.start() if opener else len(self._held))
        self._sent.append(finished)
        return finished

    def close(self) -> str:
        """Return the rest of the text, with the bibliography."""
        if self._result:
            raise CitationsError("close() was called twice")
        plan = plan_of([InputText("".join(self._received), self._file)], self._settings)
        sent, result = "".join(self._sent), plan.result(render_markdown(plan))
        if result.markdown.startswith(sent):
            self._result = result
            return result.markdown[len(sent) :]
        rest = self._own_ending(plan)
        cites_alike = list(self._writer.numbers) == plan.numbering.sources and not self._writer.has_strays
        self._result = result if cites_alike else _blocked_for_other_numbers(result, self._file)
        return rest

    def _take_plain(self, end: int) -> str:
        end = self._decided_end(self._held, 0, end)
        plain, self._held = self._held[:end], self._held[end:]
        self._context.append(plain)
        return plain

    def _decided_end(self, text: str, start: int, end: int) -> int:
        undecided = self._rules.undecided_end.search(text, max(start, end - 40), end)
        return undecided.start() if undecided else end

    def _take_settled(self) -> str:
        half_line_break = "\r" if self._held.endswith("\r") else ""
        window = parse_window("".join(self._context), self._held.removesuffix("\r"), self._settings)
        hold = first_hold(window, self._rules)
        end = self._decided_end(window.text, window.start, before_run(window, hold.start))
        end = before_run(window, end)
        end = before_lone_runs(window, end) if self._rules.needs_next_word else end
        finished = self._writer.write(window, end)
        self._held = window.chapter.source.as_written(end, len(window.text)) + half_line_break
        self._context = [context_after(window, end, hold.checkpoint, hold.keep_from)]
        size = len(self._context[0]) + len(self._held)
        self._retry_at = self._size + (size // _RETRY_SHARE if size > _SMALL_WINDOW else 0)
        return window.chapter.source.bom + finished

    def _own_ending(self, plan: Plan) -> str:
        """End a text that `render` rewrites further back than a stream can: one with definitions or a list."""
        window = parse_window("".join(self._context), self._held, self._settings)
        rest = self._writer.write(window, len(window.text))
        closer = closer_of(window.chapter.blocks[-1]) if window.chapter.blocks else ""
        citations = " ".join(["x", *self._writer.first_citations]).replace("\n", " ")
        options: Options = {**self._settings.options, "lang": plan.language}
        bibliography = render(citations, self._settings.pool, **options).markdown.partition("\n")[2]
        line_break = "" if window.text.endswith("\n") else "\n"
        return rest + (line_break + (closer and f"{closer}\n") + bibliography if bibliography else "")


def _settings_for(sources: Pool, options: Options) -> Settings:
    if not isinstance(sources, Pool):
        raise CitationsError("a Stream needs its sources first: pass what load_sources() returns")
    settings = Settings(sources, {**options, "numbers": options.get("numbers") or "order"})
    needs_whole_text = {
        "an outline": options.get("outline") is not None,
        "a table of contents": settings.wants_toc,
        f"the CSL style {settings.style.name}": settings.style.is_csl,
        'numbers="keep"': settings.numbers == "keep",
    }
    if refused := [name for name, is_asked in needs_whole_text.items() if is_asked]:
        raise CitationsError(f"{refused[0]} needs the whole text, which a Stream lacks; use render() for that")
    return settings


def _blocked_for_other_numbers(result: Result, file: str) -> Result:
    message = (
        "the streamed text may cite other sources than the finished answer, whose own list, links, bare numbers "
        "or reasoning could be read only at its end; show result.markdown in its place"
    )
    diagnostic = Diagnostic("stale_number", Severity.ERROR, message, file, 1, 1)
    return replace(result, diagnostics=[diagnostic, *result.diagnostics])
