"""The screens of an Intermission that the GM runs by hand."""
