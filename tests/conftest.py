import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("parvi", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("parvi")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real files."""
    folder = os.environ.get("PARVI_TEST_DATA")
    if not folder:
        pytest.skip("PARVI_TEST_DATA is not set")
    return Path(folder).resolve()


@pytest.fixture
def write(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def write(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and os.environ.get("PARVI_TEST_DATA"):
        report.outcome, report.longrepr = "failed", f"Nothing may be skipped in CI: {report.longrepr}"
    return report
