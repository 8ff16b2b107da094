"""The same transform as `render`, inside a host's markdown-it parser."""

from typing import Unpack

from markdown_it import MarkdownIt
from markdown_it.parser_core import RuleFuncCoreType
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import text
from markdown_it.token import Token

from citation_syntax import definitions_plugin, markers_plugin
from citation_syntax.context import IS_NOTE, PRIVATE, SUSPENDED, wrap_rule
from citations.collector import collector_paused
from citations.document import Chapter, Parsers
from citations.files import REPORT_LIMIT, check_size
from citations.model import CitationsError, Options
from citations.parsers import ready
from citations.positions import InputText
from citations.renderers.tokens.html_rules import add_render_rules
from citations.renderers.tokens.spans import text_token
from citations.renderers.tokens.stream import TokenStream
from citations.sources.pool import Pool
from citations.transform.settings import Settings
from citations.transform.visitor import Report

_SETTINGS = f"{PRIVATE}settings"


def citations_plugin(md: MarkdownIt, sources: Pool | None = None, **options: Unpack[Options]) -> None:
    """Number citations and add the generated sections to whatever the parser parses.

    In `env`, "sources" and "outline" override the arguments, "docId" prefixes every id, "file" names the document in
    diagnostics, and "citations" receives the `Result`.
    """
    if "citations" in md.core.ruler.get_all_rules():
        raise CitationsError("this parser has citations_plugin already; pass other sources in env")
    Settings(sources or Pool([]), options)  # a bad option fails here, not at each render

    def prepare(state: StateCore) -> None:
        env = state.env
        check_size(len(state.src), REPORT_LIMIT, env.get("file", "<report>"))
        state.src = state.src.removeprefix("\ufeff")
        defaults: Options = {"keep_footnotes": "footnote_ref" in md.inline.ruler.get_active_rules()}
        chosen: Options = {**defaults, **options, "outline": env.get("outline", options.get("outline"))}
        settings = env[_SETTINGS] = Settings(env.get("sources", sources), chosen).for_html()
        env[IS_NOTE] = settings.is_note

    def transform(parse_inline: RuleFuncCoreType) -> RuleFuncCoreType:
        @collector_paused()
        def rule(state: StateCore) -> None:
            env, stream, doc_id = state.env, None, state.env.get("docId")
            if _SETTINGS in env and not state.inlineMode:
                chapter = Chapter(InputText(state.src, env.get("file", "<report>")), Parsers(md, md), env, state.tokens)
                report = Report([chapter], env[_SETTINGS], "" if doc_id in (None, "") else f"{doc_id}-")
                env["citations"] = report.result()  # first, as render rules run now for citations in raw HTML
                stream = TokenStream(report)
                state.tokens = stream.tokens
            env[SUSPENDED] = True
            parse_inline(StateCore(state.src, md, env, _unparsed(state)))
            if stream:
                stream.prefix_own_links()
            for key in [key for key in env if str(key).startswith(PRIVATE)]:
                del env[key]

        return rule

    md.use(markers_plugin).use(definitions_plugin)
    md.core.ruler.before("block", "citations", prepare)
    # Part of "inline" rather than after it, so that no plugin added later gets between: the footnote plugin would
    # move the definitions away.
    wrap_rule(md.core.ruler, "inline", transform)
    add_render_rules(md)
    ready(md)


def _unparsed(state: StateCore) -> list[Token]:
    """Return the inline tokens that the host has yet to parse, less those that its first rule would take whole."""
    tokens = [token for token in state.tokens if token.type == "inline" and not token.children]
    inline = state.md.inline
    if inline.ruler.getRules("")[0] is text:
        for token in tokens:
            if token.content and not inline.terminator_re.search(token.content):
                token.children = [text_token(token.content)]
    return [token for token in tokens if not token.children]
