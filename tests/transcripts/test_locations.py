from tests.transcripts.samples import SAMPLES
from tracker.transcripts import candidate_files, project_files, standard_folders


def create(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")


def test_a_folder_gives_what_may_be_a_transcript(tmp_path):
    wanted = {
        "projects/p/s.jsonl": "",
        "projects/p/s/subagents/agent-1.jsonl": "",
        "sessions/rollout.jsonl.zst": "",
        "export/conversations.json": "",
        "saved.json": SAMPLES["plain list"],
        "pasted.txt": SAMPLES["text"],
        ".specstory/history/a.md": SAMPLES["specstory"],
    }
    others = {
        "history.jsonl": "",
        "projects/p/s/tool-results/a.jsonl": "",
        "projects/p/s/subagents/agent-1.meta.json": "{}",
        "projects/p/memory/chat.md": SAMPLES["text"],
        "README.md": "# Bakery\n\nAn example:\n\n" + SAMPLES["text"],
        "LICENSE.txt": "MIT",
        "package.json": '{"name": "bakery"}',
    }
    create(tmp_path, wanted | others)
    assert {file.relative_to(tmp_path).as_posix() for file in candidate_files(tmp_path)} == set(wanted)


def test_a_file_that_is_named_is_always_a_candidate(tmp_path):
    create(tmp_path, {"notes.md": "x"})
    assert list(candidate_files(tmp_path / "notes.md")) == [tmp_path / "notes.md"]


def test_links_are_followed_but_never_in_circles(tmp_path):
    create(tmp_path, {"elsewhere/s.jsonl": "", "root/readme": ""})
    (tmp_path / "root/link").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/back").symlink_to(tmp_path / "root")
    (tmp_path / "root/self").symlink_to(tmp_path / "root/self")
    assert list(candidate_files(tmp_path / "root")) == [tmp_path / "root/link/s.jsonl"]


def test_the_agents_own_settings_move_their_folders(monkeypatch, home):
    assert home / ".claude/projects" in standard_folders()
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(home / "moved"))
    moved = {folder.relative_to(home / "moved").as_posix() for folder in standard_folders() if "moved" in folder.parts}
    assert moved == {"projects", "sessions", "archived_sessions", ".gemini/tmp", "opencode"}


def test_histories_kept_inside_a_project(tmp_path):
    create(tmp_path, {".specstory/history/a.md": "", ".aider.chat.history.md": "", "README.md": ""})
    assert [file.name for file in project_files(tmp_path)] == ["a.md", ".aider.chat.history.md"]
