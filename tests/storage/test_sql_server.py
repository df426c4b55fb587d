"""No SQL Server runs here. What it would be sent is checked by Microsoft's own parser."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BROKEN = [
    "SELECT * FROM [issues] LIMIT 1",
    "SELECT [id] FROM [issues] FOR UPDATE",
    "SELECT [status] = 'open' AND 1 FROM [issues]",
    "SELECT [id] FROM [issues] WHERE [likely_fixed]",
    "SELECT [id] FROM [issues] ORDER BY [closed_at] NULLS LAST",
    "INSERT INTO [skills] VALUES (@P1) ON CONFLICT DO NOTHING",
    "INSERT INTO [issues] ([title]) VALUES (@P1) RETURNING [id]",
    "ALTER TABLE [issues] ADD COLUMN [area] nvarchar(100)",
    "SELECT 1 FROM [issues] WHERE [id] IN (SELECT [id] FROM [issues] ORDER BY [id])",
    "SELECT SUM((SELECT 1)) FROM [issues]",
    "SELECT 1 FROM [issues] GROUP BY (SELECT 1)",
    "SELECT 1 FROM [issues] ORDER BY [id], [id] DESC",
    "ALTER TABLE [issues] ADD FOREIGN KEY ([merged_into_id]) REFERENCES [issues] ([id]) ON DELETE CASCADE",
]

pytestmark = pytest.mark.skipif(
    not (os.environ.get("TEST_SCRIPTDOM") and os.environ.get("TEST_POWERSHELL")),
    reason="Microsoft's T-SQL parser is not installed; source .ci/tsql.sh",
)


def faults_in(statements, folder):
    (batches := folder / "batches.json").write_text(json.dumps(statements))
    command = [os.environ["TEST_POWERSHELL"], "-NoProfile", "-File", HERE / "check_tsql.ps1"]
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    environment = os.environ | quiet | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    done = subprocess.run([*command, os.environ["TEST_SCRIPTDOM"], batches], capture_output=True, env=environment)
    assert done.returncode == 0, done.stderr.decode()
    return {sql: fault for sql, fault in zip(statements, json.loads(done.stdout), strict=True) if fault}


def test_the_ddl_file_is_accepted_and_broken_statements_are_not(tmp_path):
    assert list(faults_in([(ROOT / "ddl" / "sqlserver.sql").read_text(), *BROKEN], tmp_path)) == BROKEN


def test_the_migrations_and_the_main_paths_are_accepted(tmp_path):
    output = tmp_path / "statements.json"
    subprocess.run([sys.executable, "-m", "tests.storage.tsql", output], cwd=ROOT, check=True)
    found = json.loads(output.read_text())
    assert any(sql.startswith("CREATE TABLE [issues]") for sql in found["migrations"])
    assert any("UPDLOCK" in sql for sql in found["queries"]) and len(found["queries"]) > 300
    assert found["faults"] | faults_in([*found["migrations"], *found["queries"]], tmp_path) == {}
