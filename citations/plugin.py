"""The same passes as `render`, inside a host's markdown-it parser."""

from typing import Unpack

from markdown_it import MarkdownIt
from markdown_it.parser_core import RuleFuncCoreType
from markdown_it.rules_core import StateCore

from citation_syntax import definitions_plugin
from citation_syntax.context import IS_NOTE, PRIVATE, wrap_rule
from citations.files import REPORT_LIMIT, check_size
from citations.model import CitationsError, Options
from citations.parsing.block_parser import ready
from citations.parsing.document import chapter_of
from citations.parsing.positions import InputText
from citations.renderers.tokens.html_rules import add_render_rules
from citations.renderers.tokens.report import TokenRenderer
from citations.renderers.tokens.slots import slots_plugin
from citations.settings import Settings
from citations.sources.pool import Pool
from citations.visitor import visit

_SETTINGS = f"{PRIVATE}settings"


def citations_plugin(md: MarkdownIt, sources: Pool | None = None, **options: Unpack[Options]) -> None:
    """Number citations and add the generated sections to whatever the parser parses.

    In `env`, "sources" and "outline" override the arguments, "docId" prefixes every id, "file" names the document in
    diagnostics, and "citations" receives the `Result`.
    """
    if "citations" in md.core.ruler.get_all_rules():
        raise CitationsError("this parser has citations_plugin already; pass other sources in env")
    Settings(sources, options)  # a bad option fails here, not at each render
    md.use(slots_plugin).use(definitions_plugin)
    md.core.ruler.before("block", "citations", lambda state: _prepare(state, sources, options))
    # Part of "inline" rather than after it, so that no plugin added later gets between: the footnote plugin would
    # move the definitions away.
    wrap_rule(md.core.ruler, "inline", _with_citations)
    add_render_rules(md)
    ready(md)


def _prepare(state: StateCore, sources: Pool | None, options: Options) -> None:
    if state.inlineMode:
        return
    env = state.env
    check_size(len(state.src), REPORT_LIMIT, env.get("file", "<report>"))
    state.src = state.src.removeprefix("\ufeff")
    defaults: Options = {"keep_footnotes": "footnote_ref" in state.md.inline.ruler.get_active_rules()}
    chosen: Options = {**defaults, **options, "outline": env.get("outline", options.get("outline"))}
    settings = env[_SETTINGS] = Settings(env.get("sources", sources), chosen).for_tokens()
    env[IS_NOTE] = settings.is_note


def _with_citations(parse_inline: RuleFuncCoreType) -> RuleFuncCoreType:
    return lambda state: _finish(state) if _SETTINGS in state.env else parse_inline(state)


def _finish(state: StateCore) -> None:
    env, doc_id = state.env, state.env.get("docId")
    # A host's rule may parse a piece of the document on its own, which is then no report.
    settings = env.pop(_SETTINGS)
    source = InputText(state.src, env.get("file", "<report>"))
    plan = visit([chapter_of(state.tokens, source, state.md, env)], settings)
    env["citations"] = plan.result()  # first, as render rules run now for citations in raw HTML
    (state.tokens,) = TokenRenderer(plan, state.md, "" if doc_id in (None, "") else f"{doc_id}-").chapters()
    for key in [key for key in env if str(key).startswith(PRIVATE)]:
        del env[key]
