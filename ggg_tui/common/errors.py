"""The one kind of exception that is shown to a user as it is, with no traceback."""

from pathlib import Path

FAILED = 1  # The exit status of a command that ran, and found something wrong.


class InputError(Exception):
    """A name, a file or an option that cannot be used. The message names it, and the cause."""

    status = 2  # The exit status.


# Shown as a message, not a crash: bad input, a disk error, or a file name that cannot be encoded.
USER_ERRORS = InputError, OSError, UnicodeEncodeError


def as_input_error(error: InputError | OSError | UnicodeEncodeError) -> InputError:
    if isinstance(error, InputError):
        return error
    if isinstance(error, UnicodeEncodeError):
        return InputError(f"a file's name here must be in {error.encoding}")
    cause = str(error.strerror or error)
    return InputError(f"{error.filename!r}: {cause}" if error.filename else cause)


def one_line(error: BaseException) -> str:
    """An exception from a user's code on one line: its type, its message, and where it arose."""
    from traceback import walk_tb  # Every command imports this module, and few need it.

    words = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith(("ggg_tui.", "importlib"))
    ]
    if not places or isinstance(error, SyntaxError):  # Its message has the place.
        return words
    path = places[0][0]  # The user's own file, though the error may come from a library.
    return f"{words} ({Path(path).name}, line {dict(places)[path]})"
