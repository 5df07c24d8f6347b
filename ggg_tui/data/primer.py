"""The rules in brief, as the help page gives them."""

from ggg_tui.data.content import Content, per_content


@per_content
def help_topics(content: Content) -> dict[str, dict[str, str]]:
    """The paragraphs of the help screen, by topic and title."""
    return content.read("primer.toml", {key: {"*": str} for key in ("battles", "table", "seasons")})
