"""The one kind of exception that is shown to a user as it is, with no traceback."""

FAILED = 1  # The exit status of a command that ran, and found something wrong.


class InputError(Exception):
    """A name, a file or an option that cannot be used. The message names it, and the cause."""

    status = 2  # The exit status.


# Shown as a message, not a crash: bad input, a disk error, or a file name that cannot be encoded.
REFUSALS = InputError, OSError, UnicodeEncodeError


def as_input_error(error: InputError | OSError | UnicodeEncodeError) -> InputError:
    if isinstance(error, InputError):
        return error
    if isinstance(error, UnicodeEncodeError):
        return InputError(f"a file's name here must be in {error.encoding}")
    cause = str(error.strerror or error)
    return InputError(f"{error.filename!r}: {cause}" if error.filename else cause)


def one_line(error: BaseException) -> str:
    """An exception's type and message, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
