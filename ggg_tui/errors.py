"""The one kind of exception that is shown to a user as it is, with no traceback."""


class InputError(Exception):
    """A name, a file or an option that cannot be used. The message names it, and the cause."""

    status = 2  # The exit status.
