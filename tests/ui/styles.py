"""Textual's parser of styles, with a cache. Each new app would parse them all again."""

from textual.css.parse import parse

_PARSED = {}


def parse_once(*source, variable_tokens, **options):
    theme = tuple((name, *tokens) for name, tokens in variable_tokens.items())
    key = source, theme, *options.items()
    if key not in _PARSED:
        _PARSED[key] = list(parse(*source, variable_tokens=variable_tokens, **options))
    return _PARSED[key]
