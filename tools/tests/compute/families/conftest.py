import pytest

import computespec
from support import write_files


@pytest.fixture
def diagnose(tmp_path):
    def diagnostics(document):
        write_files(tmp_path, {"app.yaml": document})
        [result] = computespec.validate(tmp_path / "app.yaml")["results"]
        return result["diagnostics"]

    return diagnostics
