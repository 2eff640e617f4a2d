from concurrent.futures import ThreadPoolExecutor

import pytest

from computespec.kit.base.errors import ToolError
from computespec.kit.conform.corpus.cases import load_corpus
from computespec.kit.conform.known_failures import KnownFailures
from computespec.kit.conform.report import exit_status
from computespec.kit.conform.validators import messages
from computespec.kit.reading import OPEN, read
from kit.conform.rig import adapter, case, make_corpus, run
from support import computespec

CASES = [
    case("parser-good"),
    case("parser-bad", []),
    case("parser-crash", fault="crash"),
    case("other/parser-good"),
]
BOTH = "listing/parser-bad: too lax\nlisting/parser-crash: a bug\n"


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.yaml"


def with_file(known, text, cases=CASES, **options):
    known.write_bytes(text.encode())
    return run(known.parent, cases, known_failures=known, **options)


@pytest.mark.parametrize(
    "text",
    [
        BOTH,
        "\ufeff" + BOTH.replace("\n", "\r\n"),
        "parser-bad: too lax\nparser-crash: a bug",
        '{"listing/parser-bad": "too lax", "listing/parser-crash": "a bug"}',
        BOTH + "other/parser-good: is skipped\n",
    ],
)
def test_a_listed_failure_keeps_its_outcome_and_spares_the_run(known, text):
    report = with_file(known, text)
    assert exit_status(report) == 0
    assert [(each["outcome"], each["known"]) for each in report["cases"] if "known" in each] == [
        ("failed", "too lax"),
        ("errored", "a bug"),
    ]


@pytest.mark.parametrize("text", ["", "# none yet\n", "listing/parser-bad: too lax\n"])
def test_an_unlisted_failure_fails_the_run(known, text):
    assert exit_status(with_file(known, text)) == 1


@pytest.mark.parametrize(
    ("entry", "problem"),
    [
        ("listing/parser-good", "now passes"),
        ("listing/parser-bda", 'matches no case; did you mean "listing/parser-bad"?'),
    ],
)
def test_a_stale_entry_fails_the_run(known, entry, problem):
    report = with_file(known, f"{BOTH}{entry}: once\n")
    assert exit_status(report) == 1
    assert report["problems"][0].startswith(f"{known}:3: the known failure {entry} {problem}")


def test_entries_for_cases_that_are_not_selected_are_left_alone(known):
    assert exit_status(with_file(known, BOTH, globs=["*-good"])) == 0
    with_file(known, BOTH, globs=["*-good"], update_known_failures=True)
    assert known.read_text() == BOTH


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_update_keeps_reasons_and_comments(known, newline):
    kept = "# Ours.\nlisting/parser-bad: too lax  # see the wiki\n"
    stale = "listing/parser-good: >\n  was\n  broken\ngone: long ago\n"
    report = with_file(known, (kept + stale).replace("\n", newline), update_known_failures=True)
    assert exit_status(report) == 0
    added = 'listing/parser-crash: "the adapter exited with status 1 before it answered validate"\n'
    assert known.read_bytes().decode() == (kept + added).replace("\n", newline)


@pytest.mark.parametrize(
    "text", ['{"parser-bad": "too lax", "gone": "x"}', "parser-bad: too lax\n...\n"]
)
def test_a_file_that_cannot_be_edited_by_lines_is_written_anew(known, text):
    with_file(known, text, update_known_failures=True)
    entries = read(known.read_bytes(), OPEN).value
    assert list(entries) == ["parser-bad", "listing/parser-crash"]
    assert entries["parser-bad"] == "too lax"


def test_the_command_writes_a_file_that_then_spares_the_run(known, tmp_path):
    odd = case('parser-bad: "#odd\u2028', [{"code": "\x1b\n", "path": "", "phase": "parser"}])
    corpus = make_corpus(tmp_path / "corpus", [*CASES, odd])
    flags = ["conform", "--corpus", corpus, "--adapter", adapter(), "--known-failures", known]
    assert "--update-known-failures writes it" in computespec(*flags).stderr
    assert "3 added, 0 removed" in computespec(*flags, "--update-known-failures").stderr
    messages.check(read(known.read_bytes(), OPEN).value, "known-failures")
    done = computespec(*flags)
    assert (done.returncode, "FAILED" in done.stdout) == (0, False)
    assert "(3 known)" in done.stdout


def test_a_run_that_gave_up_updates_nothing(known):
    cases = [case(f"parser-{number}", fault="crash") for number in range(12)]
    assert exit_status(with_file(known, "", cases, update_known_failures=True)) == 1
    assert known.read_text() == ""


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("- listing/parser-bad\n", "holds a list; write one `family/id: reason` a line"),
        ("listing/parser-bad\n", "write one `family/id: reason` a line"),
        ("\nlisting/parser-bad:\n", r"known.yaml:2: listing/parser-bad needs a reason"),
        ("listing/parser-bad: ' '\n", "needs a reason"),
        ("a: x\na: y\n", "known.yaml:2:1"),
        ("parser-good: x\n", "write listing/parser-good or other/parser-good"),
        ("parser-bad: x\nlisting/parser-bad: y\n", "is the same case as parser-bad"),
    ],
)
def test_a_faulty_file_is_refused_and_never_overwritten(known, text, complaint):
    with pytest.raises(ToolError, match=complaint):
        with_file(known, text, update_known_failures=True)
    assert known.read_text() == text


@pytest.mark.parametrize("text", [None, "# Mine.\n"])
def test_updates_at_once_lose_no_entry(known, text):
    if text:
        known.write_text(text)
    report = run(known.parent, [case(f"parser-bad-{number}", []) for number in range(8)])
    corpus = load_corpus(known.parent / "corpus")
    # Each has read the file before any writes it, as runs that overlap have.
    files = [KnownFailures(known, corpus, may_be_absent=True) for _ in corpus]
    with ThreadPoolExecutor(len(files)) as pool:
        counts = pool.map(lambda file, result: file.update([result]), files, report["cases"])
        assert list(counts) == [(1, 0)] * 8
    assert set(read(known.read_bytes(), OPEN).value) == {each.name for each in corpus}
    assert known.read_text().startswith(text or "# The cases")
