"""Discord's Markdown as HTML. markdown-it does the work, and is taught here what Discord adds to it."""

import re
from collections.abc import Mapping
from html import escape
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from bot.demo.model import Named

_FENCED = re.compile(r"\n?```(?:[\w+-]*\n)?(.+?)```\n?", re.DOTALL)
# Unlike CommonMark, Discord pairs these whatever stands beside them, which matters in Korean and Chinese.
_PAIRED = re.compile(r"(\*\*|__|\|\|)((?:\\.|[^\\])+?)\1(?![*_])")
_PAIRED_TAGS = {"**": "strong", "__": "u", "||": "mark"}
_JUMP_LINK = re.compile(r"https://discord\.com/channels/(?:\d+|@me)/(?P<channel>\d{1,20})(?P<message>/\d+)?")
_BRACKETED = re.compile(
    r"""<(?: a?:(?P<emoji>\w+):\d+
           | t:(?P<time>-?\d{1,12})(?::(?P<style>[tTdDfFsSR]))?
           | /(?P<command>[\w -]+):\d+
           | (?P<sign>@[!&]?|\#)(?P<id>\d{1,20}) )>""",
    re.VERBOSE,
)


def to_html(text: str, directory: Mapping[int, Named]) -> str:
    """Discord keeps every line break and has no paragraphs, so each line is a document of its own."""
    parts = []
    for index, part in enumerate(_FENCED.split(text)):
        if index % 2:
            parts.append(f"<pre>{escape(part)}</pre>")
        elif part:
            parts += [_markdown.render(line, {"directory": directory}) or "<br>" for line in part.split("\n")]
    return "".join(parts).replace(">\n<", "><").rstrip()


def _small_text(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    source = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if not source.startswith("-# "):
        return False
    if not silent:
        state.push("small_open", "small", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = source.removeprefix("-# "), []
        state.push("small_close", "small", -1)
        state.line = line + 1
    return True


def _paired(state: StateInline, silent: bool) -> bool:
    if not (found := _PAIRED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        tag, line_end = _PAIRED_TAGS[found[1]], state.posMax
        state.push(f"{tag}_open", tag, 1)
        state.pos, state.posMax = found.span(2)
        state.md.inline.tokenize(state)
        state.posMax = line_end
        state.push(f"{tag}_close", tag, -1)
    state.pos = found.end()
    return True


def _bracketed(state: StateInline, silent: bool) -> bool:
    if not (found := _BRACKETED.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("html_inline", "", 0).content = _bracketed_html(found, state.env["directory"])
    state.pos = found.end()
    return True


def _bracketed_html(found: re.Match[str], directory: Mapping[int, Named]) -> str:
    if name := found["emoji"]:
        return f'<img class="emoji" src="/emojis/{name}" alt="{name}">'
    if found["time"]:
        return f'<time data-at="{found["time"]}" data-style="{found["style"] or "f"}"></time>'
    if name := found["command"]:
        return f'<button type="button" class="mention" data-command="/{name} ">/{name}</button>'
    named = directory.get(int(found["id"]))
    if named and named.kind == "channel":
        return f'<button type="button" class="mention" data-channel="{named.id}">{escape(named.label)}</button>'
    return f'<span class="mention">{escape(named.label if named else found["sign"][0] + "unknown")}</span>'


def _name_jump_links(state: StateCore) -> None:
    """A bare link to a channel or a message is shown as the channel's name."""
    for inline in state.tokens:
        for link, text in pairwise(inline.children or ()):
            found = _JUMP_LINK.fullmatch(text.content) if link.type == "link_open" else None
            if found and (channel := state.env["directory"].get(int(found["channel"]))):
                link.attrSet("class", "mention")
                text.content = f"{channel.label} › 💬" if found["message"] else channel.label


_markdown = MarkdownIt("zero", {"linkify": True}).enable(
    ["autolink", "backticks", "blockquote", "emphasis", "escape", "heading", "link", "linkify", "list", "strikethrough"]
)
_markdown.linkify.set({"fuzzy_link": False, "fuzzy_email": False})  # type: ignore[union-attr]
_markdown.block.ruler.before("list", "small_text", _small_text)
_markdown.inline.ruler.before("emphasis", "paired", _paired)
_markdown.inline.ruler.before("autolink", "bracketed", _bracketed)
_markdown.core.ruler.push("jump_links", _name_jump_links)
_markdown.inline.add_terminator_char("|")
