import re
import shlex
import subprocess

import pytest
from django.http import HttpResponse

from correctionloop import invocation
from correctionloop.middleware import runnable_commands


def test_a_message_names_a_command_that_runs(manage):
    said = manage("config", "set", "model", "x", PATH="/nowhere").err
    command = shlex.split(re.search("`(.*) model`", said)[1])
    assert subprocess.run([*command, "--version"], capture_output=True, env={"PATH": "/nowhere"}).returncode == 0


def test_a_page_names_it_too_but_a_form_keeps_its_words(monkeypatch, rf):
    monkeypatch.setattr(invocation, "command", lambda: "'/my tools/correctionloop'")
    form = '<input value="`correctionloop model`"><textarea>correctionloop model</textarea>'
    page = runnable_commands(lambda request: HttpResponse(f"<code>correctionloop model</code>{form}"))(rf.get("/"))
    assert page.content.decode() == f"<code>&#x27;/my tools/correctionloop&#x27; model</code>{form}"


def test_no_control_character_leaves_in_an_error(cli, manage):
    for result in (cli("ingest", "/no\x1b[2J\x9b"), manage("ingest", "x", "--no\x1b[2J\x9b")):
        assert "no\ufffd[2J\ufffd" in result.err


@pytest.mark.parametrize("command", ["ingest", "export csv", "backup", "restore", "patterns --out", "garden"])
def test_the_home_of_an_unknown_user_is_a_bad_argument(cli, command):
    result = cli(*command.split(), "~nobody9/x")
    assert (result.code, "no user nobody9" in result.err) == (2, True)
