import os
import subprocess


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def git(folder, *arguments, at="2026-01-01T09:00:00Z"):
    who = {"NAME": "dev", "EMAIL": "dev@example.com", "DATE": at}
    variables = {f"GIT_{role}_{what}": value for role in ("AUTHOR", "COMMITTER") for what, value in who.items()}
    done = subprocess.run(
        ["git", "-C", folder, *arguments], env=os.environ | variables, check=True, capture_output=True, text=True
    )
    return done.stdout.strip()


def commit(folder, files, at="2026-01-01T09:00:00Z", message="Change the instructions"):
    """Write the files, or with None delete them, and return the commit's short id."""
    for name, text in files.items():
        if text is None:
            (folder / name).unlink()
        else:
            write(folder / name, text)
    git(folder, "add", "-A")
    git(folder, "commit", "--allow-empty", "-m", message, at=at)
    return git(folder, "rev-parse", "--short", "HEAD")


def checkout(home, files, *, branch="main", name="shop"):
    folder = home / name
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-b", branch)
    git(folder, "remote", "add", "origin", f"https://example.com/acme/{name}.git")
    commit(folder, files)
    return folder
