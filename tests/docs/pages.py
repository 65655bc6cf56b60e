"""The manual's pages, and the examples, links and headings in their Markdown."""

import re
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]

_parse = MarkdownIt("commonmark").enable("table").parse


@dataclass(frozen=True)
class Example:
    language: str
    source: str
    line: int
    shown: str | None


def examples(markdown):
    """Each fenced block, with the text block that directly follows it."""
    for token, following in pairwise([*_parse(markdown), None]):
        if token.type == "fence":
            is_output = following and following.type == "fence" and following.info == "text"
            shown = following.content if is_output else None
            yield Example(token.info, token.content, token.map[0] + 1, shown)


def links(markdown):
    """Where each link and image points."""
    parts = [part for token in _parse(markdown) for part in token.children or ()]
    return [target for part in parts if (target := part.attrGet("href") or part.attrGet("src"))]


def anchors(markdown):
    """The names that GitHub gives to the headings."""
    titles = [
        title.content for tag, title in pairwise(_parse(markdown)) if tag.type == "heading_open"
    ]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def broken_links(markdown, page):
    """The relative links of a page that lead to no file, or to no heading in it."""
    broken = []
    for link in links(markdown):
        address = urlsplit(link)
        if address.scheme:
            continue
        target = page.parent / unquote(address.path) if address.path else page
        heading = unquote(address.fragment)
        if not target.exists() or (heading and heading not in anchors(target.read_text("utf-8"))):
            broken.append(link)
    return broken
