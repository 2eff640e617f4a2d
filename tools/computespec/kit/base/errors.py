"""The one exception that reaches users as a message."""


class ToolError(Exception):
    """The job could not be done. The message names the file, the place and the cause."""
