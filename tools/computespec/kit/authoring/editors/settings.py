"""Adds file associations to VS Code's settings. It takes none away, so users' own globs stay."""

from collections.abc import Callable, Mapping

from computespec.kit.reading.editing import Source, Value

_YAML, _JSON = "yaml.schemas", "json.schemas"
_KINDS = {"{": "an object", "[": "a list"}


def associate(
    name: str, text: str, globs_by_url: Mapping[str, list[str]], replaced: Mapping[str, str] = {}
) -> str:
    """The text of the settings file `name`, with each schema applied to its globs.

    `replaced` maps a URL to the one that takes over its globs, unless that one is there already.
    """
    source = Source(name, text)
    if source.root.opener != "{":
        source.refuse(source.root.start, "the settings must be an object")
    for old, new in replaced.items():
        _replace_url(source, old, new)
    for url, globs in globs_by_url.items():
        if for_yaml := [glob for glob in globs if not glob.endswith(".json")]:
            _associate_yaml(source, url, for_yaml)
        if for_json := [glob for glob in globs if glob.endswith(".json")]:
            _associate_json(source, url, for_json)
    return source.text


def _replace_url(source: Source, old: str, new: str) -> None:
    if schemas := source.root.get(_YAML):
        starts = {each.key: each.start for each in schemas.members}
        if old in starts and new not in starts:
            source.replace_string(starts[old], new)
    if schemas := source.root.get(_JSON):
        urls = (each.value.get("url") for each in schemas.members)
        starts = {url.text: url.start for url in urls if url}
        if old in starts and new not in starts:
            source.replace_string(starts[old], new)


def _associate_yaml(source: Source, url: str, globs: list[str]) -> None:
    _extend(source, lambda: _setting(source, _YAML, "{"), url, globs)


def _associate_json(source: Source, url: str, globs: list[str]) -> None:
    def entry() -> Value:
        schemas = _setting(source, _JSON, "[")
        for each in schemas.members:
            if (given := each.value.get("url")) and given.text == url:
                return each.value
        source.append(schemas, None, {"url": url})
        return entry()

    _extend(source, entry, "fileMatch", globs)


def _setting(source: Source, key: str, opener: str) -> Value:
    """A top-level setting, which is added if it is not there."""
    node = source.root.get(key)
    if node is None:
        source.append(source.root, key, {} if opener == "{" else [])
        return _setting(source, key, opener)
    if node.opener != opener:
        source.refuse(node.start, f'"{key}" must be {_KINDS[opener]}')
    return node


def _extend(source: Source, holder: Callable[[], Value], key: str, globs: list[str]) -> None:
    """Make the list at `key` hold every glob. `holder` finds its object again after each edit."""
    while True:
        node = holder().get(key)
        if node is None:
            source.append(holder(), key, globs)
        elif node.opener == '"':
            source.wrap_in_list(node)
        elif node.opener != "[":
            source.refuse(node.start, f'"{key}" must be a glob or a list of globs')
        else:
            present = {each.value.text for each in node.members}
            missing = [glob for glob in globs if glob not in present]
            if not missing:
                return
            source.append(node, None, missing[0])
