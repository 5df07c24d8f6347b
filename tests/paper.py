"""Reads printed sheets back, as a browser or a reader of Markdown would."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt

from ggg_tui.ui.paper.html import html
from ggg_tui.ui.paper.markdown import markdown

TAGS = {
    *("html", "head", "meta", "title", "style", "body", "article", "section", "header", "div"),
    *("h1", "h2", "h3", "h4", "p", "span", "b", "i", "em", "small", "br", "hr", "ol", "ul", "li"),
    *("dl", "dt", "dd", "table", "thead", "tr", "th", "td", "figure", "figcaption"),
    *("svg", "g", "path", "rect", "circle", "text"),
}
ATTRIBUTES = {
    *("lang", "charset", "http-equiv", "name", "content", "class", "role", "aria-label", "style"),
    *("viewbox", "d", "fill", "x", "y", "r", "width", "height", "transform", "font-size"),
}


class Printed(HTMLParser):
    """A page's words, and each row of boxes as `(size, marked)`. Foreign markup is an error."""

    def __init__(self, source):
        super().__init__()
        self.texts, self.boxes, self._is_counting = [], [], False
        self.feed(source)
        self.words = " ".join(" ".join(self.texts).split())

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        assert tag in TAGS
        assert set(given) <= ATTRIBUTES
        if given.get("class") == "boxes" and "role" in given:
            self.boxes.append((0, 0))
            self._is_counting = True
        elif tag == "i" and self._is_counting:
            size, marked = self.boxes[-1]
            self.boxes[-1] = size + 1, marked + bool(given)
        elif given or tag != "span":
            self._is_counting = False

    def handle_data(self, data):
        self.texts.append(data)


def markdown_words(source):
    """The words that Markdown shows. Any markup within a line, but for code, is an error."""
    tokens = MarkdownIt("gfm-like").parse(source)
    parts = [part for token in tokens for part in token.children or ()]
    assert {part.type for part in parts} <= {"text", "code_inline"}
    assert "html_block" not in {token.type for token in tokens}
    return " ".join(part.content for part in parts)


def print_both_ways(pages):
    return Printed(html(pages)).words, markdown_words(markdown(pages))
