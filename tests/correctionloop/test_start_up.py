from tests.transcripts.records import reply, user, write


def test_commands_with_nothing_to_judge_load_no_model(manage, home):
    def imported(command):
        done = manage(command, PYTHONPROFILEIMPORTTIME="1")
        assert done.code == 0, done.err
        return {line.rpartition("|")[2].strip() for line in done.err.splitlines()}

    write(home / ".claude/projects/shop/chat.jsonl", user("no, always use pnpm here"), reply("Done."))
    assert "numpy" in imported("capture")
    for command in ("capture", "check", "help", "surface", "brief"):
        assert {"numpy", "onnxruntime"}.isdisjoint(imported(command)), command
