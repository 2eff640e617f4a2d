"""Both sides of each limit, and input that is made to exhaust a reader."""

import pytest

from computespec.kit.reading import JSON, OPEN, STRICT, read

EVERY_PROFILE = pytest.mark.parametrize("profile", [STRICT, OPEN, JSON], ids=lambda p: p.name)


def rules(text, profile=STRICT):
    return {fault.kind for fault in read(text.encode(), profile).faults}


@EVERY_PROFILE
def test_size_counts_the_byte_order_mark_and_hides_other_faults(profile):
    full = "{}".ljust(profile.largest)
    assert rules(full, profile) == set()
    assert rules("\ufeff" + full[:-2], profile) == {"too-large"}
    assert rules("[" + full, profile) == {"too-large"}


@EVERY_PROFILE
@pytest.mark.parametrize(
    ("levels", "innermost", "fits"), [(64, "1", True), (64, "[]", True), (65, "1", False)]
)
def test_depth(profile, levels, innermost, fits):
    text = '{"a":' * levels + innermost + "}" * levels
    assert rules(text, profile) == (set() if fits else {"too-deep"})


def test_a_pair_in_a_flow_list_is_a_level():
    assert rules("[a: " * 32 + "1" + "]" * 32) == set()
    assert rules("[a: " * 32 + "[1]" + "]" * 32) == {"too-deep"}


def test_lists_level_with_their_keys_are_levels():
    def stairs(steps):
        return "".join(f"{' ' * step}a:\n{' ' * step}-\n" for step in range(steps))

    assert rules(stairs(32)) == set()
    assert rules(stairs(33)) == {"too-deep"}


@pytest.mark.parametrize("profile", [STRICT, OPEN], ids=lambda p: p.name)
@pytest.mark.parametrize("unit", ["[", "- ", "? ", "{a: ", '{"a":', "[a: ", "{? ", "- a:\n  - ["])
def test_endless_nesting_is_refused(unit, profile):
    text = unit * 100_000 if "\n" not in unit else unit + "[" * 100_000
    assert rules(text, profile) == {"too-deep"}


def test_growing_indentation_is_refused_where_it_passes_the_limit():
    text = "".join(" " * level + "a:\n" for level in range(1400))
    (fault,) = read(text.encode(), STRICT).faults
    assert (fault.kind, fault.line) == ("too-deep", 66)


def test_a_little_too_deep_leaves_the_other_faults_visible():
    assert rules("a: " + "[" * 70 + "]" * 70 + "\na: 1") == {"too-deep", "duplicate-key"}


@pytest.mark.parametrize("template", ["a: %s", '{"a": "%s"}', "? %s", '{"%s": 1}', "a: |-\n  %s"])
def test_scalar_length_counts_bytes(template):
    assert rules(template % ("é" * 32_768)) == set()
    assert rules(template % ("é" * 32_768 + "e")) == {"scalar-too-long"}
    assert rules(template % ("é" * 32_768 + "e"), OPEN) == set()


def test_scalar_length_is_measured_after_unescaping():
    assert rules('a: "%s"' % ("\\x41" * 65_536)) == set()
    assert rules('a: "%s"' % ("\\L" * 21_846)) == {"scalar-too-long"}


@EVERY_PROFILE
def test_the_longest_integer_is_exact(profile):
    exact = read(b'{"a": -' + b"9" * 65_535 + b"}", profile).value == {"a": 1 - 10**65_535}
    assert exact
    assert rules('{"a": %s}' % ("9" * 65_537), profile) == {"scalar-too-long"}
    assert rules('{"a": 0.%s}' % ("9" * 65_535), profile) == {"scalar-too-long"}


def test_expanded_values():
    # The root, 1,000 values under the anchor, 998 copies of them, and the rest.
    def document(rest):
        return f"[&a [{'{k: 0},' * 499} 0], {'*a,' * 998} {'0,' * rest}]"

    assert rules(document(999), OPEN) == set()
    assert rules(document(1000), OPEN) == {"expansion-too-large"}


def test_expanded_characters():
    copies = f"&a {'x' * 65_536}, {'*a,' * 255}"
    assert rules(f"[{copies}]", OPEN) == set()
    assert rules(f"[{copies} x]", OPEN) == {"expansion-too-large"}


def test_depth_counts_after_expansion():
    def chain(links):
        return "- &a0 0\n" + "".join(f"- &a{n + 1} [*a{n}]\n" for n in range(links))

    assert rules(chain(63), OPEN) == set()
    assert rules(chain(64), OPEN) == {"too-deep"}


@pytest.mark.parametrize("link", ["[*a{n}, *a{n}]", "{{<<: [*a{n}, *a{n}]}}"])
def test_alias_bomb(link):
    links = "".join(f"- &a{n + 1} {link.format(n=n)}\n" for n in range(25))
    assert rules("- &a0 {k: 0}\n" + links, OPEN) == {"expansion-too-large"}
    assert "anchor" in rules("- &a0 {k: 0}\n" + links)


@pytest.mark.parametrize(
    ("opening", "entry", "closing"),
    [("", "a: 1\n", ""), ("", "- a:\n  a:\n", ""), ("{", "a,", "}"), ("k:\n- [[", "{a,a},", "]]")],
)
def test_a_flood_of_faults_gives_a_few(opening, entry, closing):
    found = read((opening + entry * 30_000 * 3 + closing).encode(), STRICT).faults
    assert [fault.kind for fault in found] == ["duplicate-key"] * 20


def test_a_long_file_with_few_faults_is_read_to_its_end():
    entries = "".join(f"key{number}: value\n" for number in range(15_000))
    assert rules(f"key0: 1\n{entries}last: &a 1\n") == {"duplicate-key", "anchor"}
