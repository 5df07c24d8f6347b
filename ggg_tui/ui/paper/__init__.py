"""Sheets for the table, as Markdown and as HTML. Nothing here imports Textual."""
