import json
import os
import shlex
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from compute.lean.packages import RECEIPT, codes, committed, comparator, declaring, receipt, sha256
from computespec import validate
from computespec.compute.families.receipt.seals import SEAL
from computespec.compute.lean import sealing
from computespec.compute.lean.sealing import with_seal
from computespec.kit.base.errors import ToolError
from computespec.sites import credit, seal
from support import COMPUTESPEC, assert_fits, commit_all, computespec, computespec_json, write_files

HEADER = "JobID|State|ExitCode|Start|End|Elapsed\n"
TIMES = "2031-04-09T07:00:00-0500|2031-04-09T08:00:00-0500|01:00:00\n"
GOOD = f"{HEADER}77.batch|FAILED|1:0|{TIMES}77|COMPLETED|0:0|{TIMES}"
RECORD = f"{HEADER}77|COMPLETED|0:0|2031-04-09T12:00:00+00:00|2031-04-09T13:00:00+00:00|01:00:00\n"
COMMAND = (
    "SLURM_TIME_FORMAT=%Y-%m-%dT%H:%M:%S%z "
    "sacct -j 77 --duplicates --whole-hetjob=yes "
    "--format=JobID,JobIDRaw,State,ExitCode,Start%30,End%30,Elapsed -P"
)
RAW = HEADER.replace("JobID", "JobID|JobIDRaw")
EARLIER, LATER = TIMES.replace("04-09", "04-08"), TIMES.replace("04-09", "04-10")
DONE = f"COMPLETED|0:0|{TIMES}"


def lay_out(folder, value=None, saved=GOOD):
    write_files(folder, {RECEIPT: value or receipt(), "saved.txt": saved})
    return folder / RECEIPT, folder / "saved.txt"


def snapshot(folder):
    return {p: (p.read_bytes(), p.stat().st_ino) for p in folder.rglob("*") if p.is_file()}


def with_sacct(folder, script):
    """A stand-in that shows how sacct is called. The cluster's tests use the real one."""
    write_files(folder, {"bin/sacct": f"#!/bin/sh\n{script}\n"})
    (folder / "bin/sacct").chmod(0o755)
    return {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}"}


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (receipt(note={"kept": [1.5, "é"]}), "c0ffee00c0ff-slurm-77-sacct.txt"),
        (comparator(commit="c0ffee00" * 5), "c0ffee00c0ff-comparator-sacct.txt"),
    ],
)
def test_either_tier_is_sealed_once_and_keeps_every_other_key(tmp_path, value, name):
    path, saved = lay_out(tmp_path, value)
    status, output = computespec_json("seal", path, "--sacct-file", saved)
    assert_fits(output, "seal")
    assert (status, output["outcome"], output["record"]) == (0, "sealed", str(path.with_name(name)))
    assert path.with_name(name).read_text() == RECORD
    sealed = json.loads(path.read_text())
    assert sealed.pop("slurm_sacct")["sha256"] == sha256(RECORD.encode())
    assert list(sealed.items()) == list(value.items())
    assert validate(path)["results"][0]["valid"]

    before = snapshot(tmp_path)
    assert seal(path, saved)["outcome"] == "unchanged"
    assert snapshot(tmp_path) == before


def test_a_seal_is_what_lets_a_comparator_back_its_job(tmp_path):
    path, saved = lay_out(tmp_path, comparator())
    committed(tmp_path, {"coverage.yaml": declaring(easley=["slurm-77"])})
    seal(path, saved)
    assert codes(credit(tmp_path)) == ["ERR_UNBACKED_JOB"]
    commit_all(tmp_path)
    assert credit(tmp_path)["easley"]["backed"]


@pytest.mark.parametrize(
    ("saved", "reason"),
    [
        (f"{HEADER}77|CANCELLED by 0|0:0|{TIMES}", 'its state is "CANCELLED by 0"'),
        (f"{HEADER}77|FAILED|1:0|{TIMES}77.0|COMPLETED|0:0|{TIMES}", 'its state is "FAILED"'),
        (f"{HEADER}77|RUNNING|0:0|2031-04-09T07:00:00|Unknown|\n", 'its state is "RUNNING"'),
        (f"{HEADER}77|COMPLETED|0:9|{TIMES}", 'exit code "0:9"'),
        (f"{HEADER}770|COMPLETED|0:0|{TIMES}", "no row for job 77"),
        (f"{HEADER}77_0|COMPLETED|0:0|{TIMES}", 'only for "77_0" ("COMPLETED")'),
        (GOOD.replace("-0500", ""), f"has no time zone; a usable record comes from: {COMMAND}"),
        (GOOD.removeprefix(HEADER), COMMAND),
        (GOOD.replace("|", "   "), f'not separated by "|"; a usable record comes from: {COMMAND}'),
        ("", COMMAND),
        (GOOD.replace("-0500", "+0000"), "outside the run of job 77"),
        (GOOD.replace("-0500", "-0600"), "outside the run of job 77"),
        (f"{HEADER}77|COMPLETED|0:0|{LATER}", COMMAND),
        (f"{HEADER}70_3|{DONE}", COMMAND),
        (f"{HEADER}77|REQUEUED|0:0|{TIMES}77|COMPLETED|0:0|{LATER}", 'its state is "REQUEUED"'),
        (f"{HEADER}77|COMPLETED|0:0|{EARLIER}77|COMPLETED|0:0|{LATER}", "outside the other runs"),
        (f"{HEADER}77+0|{DONE}77+1|FAILED|1:0|{TIMES}", "job 77+1 did not complete"),
        (f"{HEADER}77+0|{DONE}77+1|CANCELLED|0:0|None|None|\n", "job 77+1 did not complete"),
        (
            f"{RAW}76+0|76|COMPLETED|2:0|{TIMES}76+1|77|{DONE}",
            'job 76+0 ended with exit code "2:0"',
        ),
        (f"{HEADER}77+0|{DONE}", "no row for 77+1"),
        (f"{HEADER}77+0|{DONE}77+2|{DONE}", "no row for 77+1"),
        (f"{RAW}76+1|77|{DONE}", "no row for 76+0"),
        (
            f"{HEADER}77+0|REQUEUED|0:0|{EARLIER}77+0|{DONE}77+1|COMPLETED|0:0|{EARLIER}"
            f"77+1|FAILED|1:0|{TIMES}",
            "job 77+1 did not complete",
        ),
        ("JobID|JobName|State|User|ExitCode\n77|a|COMPLETED|FAILED|b|0:0\n", "too many cells"),
        (
            HEADER.replace("State", "JobName|State") + f"77|{DONE.strip()}|x|FAILED|1:0|{TIMES}",
            'its state is "FAILED"',
        ),
    ],
)
def test_a_refusal_gives_its_reason_and_writes_nothing(tmp_path, saved, reason):
    paths = lay_out(tmp_path, saved=saved)
    before = snapshot(tmp_path)
    refusal = seal(*paths)
    assert refusal["outcome"] == "refused"
    assert reason in refusal["reason"]
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        (receipt(job_id="77"), "bare number"),
        (receipt(job_id="slurm-77; ls"), "not the id of a Slurm job"),
        (receipt(sorry_count=1), "not a valid receipt"),
        (receipt(generated_at="2031-02-30", slurm_sacct=1), "no time on the calendar"),
        (comparator(test_only=True), "test_only"),
        ("[", "not a valid receipt"),
    ],
)
def test_a_receipt_that_claims_no_job_is_refused(tmp_path, value, reason):
    assert reason in seal(*lay_out(tmp_path, value))["reason"]


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + GOOD.replace("\n", "\r\n"),
        GOOD.replace("\n", "|\n"),
        f"$ sacct -j 77 -P\n\n{GOOD}\n\n",
        GOOD.replace("|", " | ").replace("JobID", "JOBID"),
        "End|Start|ExitCode|State|Elapsed|JobID\n1933506000|1933502400|0:0|COMPLETED|01:00:00|77\n",
        f"{RAW}70_2|76|FAILED|1:0|{TIMES}70_3|77|{DONE}70_3.batch|77.batch|FAILED|1:0|{TIMES}",
        GOOD.replace("JobID", "JobIDRaw"),
        f"{HEADER}77+0|{DONE}77+0.batch|{DONE}77+1|{DONE}",
        f"{RAW}76+0|76|{DONE}76+1|77|{DONE}",
        f"{HEADER}77|REQUEUED|0:0|{EARLIER}77|{DONE}",
        f"{HEADER}77|{DONE}77|FAILED|1:0|{LATER}",
        f"{HEADER}77+0|FAILED|1:0|{EARLIER}77+1|FAILED|1:0|{EARLIER}77|{DONE}",
        f"{HEADER}77+0|REQUEUED|0:0|{EARLIER}77+0|{DONE}77+1|REQUEUED|0:0|{EARLIER}77+1|{DONE}",
        HEADER.replace("State", "JobName|State") + f"77|left|right|{DONE}",
    ],
)
def test_any_layout_of_the_saved_file_gives_the_same_record(tmp_path, saved):
    with open(seal(*lay_out(tmp_path, saved=saved))["record"]) as record:
        assert record.read() == RECORD


def test_sacct_is_asked_about_the_job_in_a_format_with_a_zone(tmp_path):
    path, saved = lay_out(tmp_path)
    asked = tmp_path / "asked"
    script = f'echo "SLURM_TIME_FORMAT=$SLURM_TIME_FORMAT sacct $*" > {asked}; cat {saved}'
    done = computespec("seal", path.name, cwd=path.parent, env=with_sacct(tmp_path, script))
    assert (done.returncode, asked.read_text().strip()) == (0, COMMAND)
    assert json.loads(path.read_text())["slurm_sacct"]["source"] == "sacct"
    assert seal(path, saved)["outcome"] == "unchanged"


def test_the_saved_output_may_come_down_a_pipe(tmp_path):
    done = computespec("seal", lay_out(tmp_path)[0], "--sacct-file", "-", input=GOOD)
    assert (done.returncode, done.stdout.split()[0]) == (0, "Sealed")


def test_both_files_may_come_from_other_commands(tmp_path):
    write_files(tmp_path, {"r.json": receipt(), "other.json": receipt(checker="x"), "s.txt": GOOD})

    def piping(name):
        command = f"{shlex.join(COMPUTESPEC)} seal <(cat {name}) --sacct-file <(cat s.txt)"
        return subprocess.run(["bash", "-c", command], cwd=tmp_path, capture_output=True).returncode

    assert piping("r.json") == 2
    (tmp_path / ".lean-receipts").mkdir()
    assert (piping("r.json"), piping("other.json")) == (0, 2)
    sealed = tmp_path / ".lean-receipts/c0ffee00c0ff-slurm-77.json"
    assert seal(sealed, tmp_path / "s.txt")["outcome"] == "unchanged"
    assert json.loads(sealed.read_text())["checker"] == receipt()["checker"]


@pytest.mark.parametrize(
    "output", [RAW, f"{RAW}77_[0-3]|70|PENDING|0:0|Unknown|Unknown|\n", f"{RAW}77+0|77|{DONE}"]
)
def test_no_refusal_advises_the_command_that_gave_the_output(tmp_path, monkeypatch, output):
    path, saved = lay_out(tmp_path, saved=output)
    monkeypatch.setenv("PATH", with_sacct(tmp_path, f"cat {saved}")["PATH"])
    assert "sacct -j" not in seal(path)["reason"] + seal(path, saved)["reason"]


def test_a_refusal_is_a_finding_and_an_unusable_sacct_is_not(tmp_path):
    path, saved = lay_out(tmp_path, saved=GOOD.replace("COMPLETED", "TIMEOUT"))
    refused = computespec("seal", path, "--sacct-file", saved)
    assert (refused.returncode, refused.stdout, "TIMEOUT" in refused.stderr) == (1, "", True)
    absent = computespec("seal", path, env={"PATH": ""})
    assert (absent.returncode, COMMAND in absent.stderr) == (2, True)
    failing = computespec("seal", path, env=with_sacct(tmp_path, "echo no database >&2; exit 1"))
    assert (failing.returncode, "no database" in failing.stderr) == (2, True)


def test_a_sacct_that_hangs_is_given_up_on(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", with_sacct(tmp_path, "exec sleep 60")["PATH"])
    monkeypatch.setattr(sealing, "SACCT_SECONDS", 0.1)
    with pytest.raises(ToolError, match="no answer"):
        seal(lay_out(tmp_path)[0])


def test_a_broken_seal_or_a_lost_record_is_made_again(tmp_path):
    path, saved = lay_out(tmp_path, {"slurm_sacct": {"job": "1"}} | receipt())
    os.unlink(seal(path, saved)["record"])
    assert not validate(path)["results"][0]["valid"]
    assert seal(path, saved)["outcome"] == "sealed"
    assert validate(path)["results"][0]["valid"]


def test_two_comparator_jobs_of_one_commit_keep_a_record_each(tmp_path):
    path, saved = lay_out(tmp_path, comparator(), f"{GOOD}78|COMPLETED|0:0|{TIMES}")
    second = comparator(job_id="78", host_policy="Slurm job 78 on node17")
    write_files(path.parent, {"second.json": second})
    assert seal(path, saved)["record"] != seal(path.with_name("second.json"), saved)["record"]
    assert [each["valid"] for each in validate(path.parent)["results"]] == [True, True]


def test_a_failed_write_leaves_no_record_behind(tmp_path, monkeypatch):
    path, saved = lay_out(tmp_path)
    before, write = snapshot(tmp_path), sealing.write_atomically

    def disk_fills(target, data):
        if target == path:
            raise ToolError("no space left")
        write(target, data)

    monkeypatch.setattr(sealing, "write_atomically", disk_fills)
    with pytest.raises(ToolError):
        seal(path, saved)
    assert snapshot(tmp_path) == before


def test_nothing_is_written_outside_the_receipts_folder(tmp_path):
    path, saved = lay_out(tmp_path)
    path.with_name("c0ffee00c0ff-slurm-77-sacct.txt").symlink_to(saved)
    with pytest.raises(ToolError, match="symlink"):
        seal(path, saved)
    with pytest.raises(ToolError, match=r"\.lean-receipts"):
        seal(path.rename(tmp_path / "loose.json"), saved)
    assert saved.read_text() == GOOD


def test_the_other_bytes_of_a_receipt_stay_as_they_are():
    before = b'\xef\xbb\xbf{\r\n\t"a": 1.10,\r\n\t"b": "\\u00e9}"\r\n}'
    added = f',\r\n\t"{SEAL}": {{\r\n\t\t"x": 1\r\n\t}}'.encode()
    assert with_seal(before, {"x": 1}) == before[:-3] + added + before[-3:]


TEXTS = st.text('k"{},:\\ \n', max_size=3)
OBJECTS = st.dictionaries(
    TEXTS | st.just(SEAL), TEXTS | st.lists(st.integers(), max_size=2), min_size=1, max_size=4
)


@given(OBJECTS, st.sampled_from([None, 0, 2]))
def test_setting_a_member_is_what_a_parser_sees(value, indent):
    data = json.dumps(value, indent=indent).encode()
    assert json.loads(with_seal(data, {"x": 1})) == value | {SEAL: {"x": 1}}
    assert json.loads(with_seal(data, None)) == {key: value[key] for key in value if key != SEAL}
