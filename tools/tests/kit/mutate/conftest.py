import json

import pytest

from computespec.cli.main import main
from support import assert_fits, write_files


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Write some files and run `mutate`, on the first of them unless it is a manifest."""
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        write_files(tmp_path, files)
        first = next(iter(files), "computespec.toml")
        schema = [] if first == "computespec.toml" or "--schema" in options else ["--schema", first]
        status = main(["mutate", *schema, *options])
        said = capsys.readouterr()
        if "json" not in options:
            return status, said.out + said.err
        assert_fits(report := json.loads(said.out), "mutate")
        settled = report["caught"] + report["equivalent"] + report["undecided"]
        assert report["total"] == settled + len(report["survivors"])
        return status, report

    return run
