"""The one exception that reaches users as a message."""


class ToolError(Exception):
    """The job could not be done. The message names the file, the place and the cause."""


class NotFetched(ToolError):
    """The clone lacks something, which is no flaw in the file that needs it."""
