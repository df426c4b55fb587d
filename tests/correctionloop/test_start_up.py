import pytest

IN_ONE_PROCESS = """
from django.core.management import call_command
for command in ("check", "capture", "surface", "brief"):
    call_command(command)
"""


@pytest.mark.parametrize("arguments", [["help"], ["shell", "-c", IN_ONE_PROCESS]], ids=["help", "others"])
def test_commands_with_nothing_to_judge_load_no_model(manage, arguments):
    done = manage(*arguments, PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert done.code == 0 and "correctionloop.cli" in imported
    assert {"numpy", "onnxruntime"}.isdisjoint(imported)
