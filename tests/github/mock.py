"""GitHub on a Unix socket, for the real `gh`, with a bare repository behind it."""

import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingUnixStreamServer
from urllib.parse import parse_qsl, urlsplit

REPOSITORY = "acme/shop"
URL = f"https://github.com/{REPOSITORY}"
HUNK = '@@ -1,2 +1,3 @@\n {\n+  "lodash": "^4.17.0",'


def git(folder, *arguments):
    done = subprocess.run(["git", "-C", str(folder), *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


class GitHub:
    def __init__(self, socket, bare):
        self.bare, self.calls, self.comments, self.pulls = bare, [], [], {}
        self.permissions = {"maintainer": "admin", "reviewer": "write", "author": "write", "reader": "read"}
        self.calls_left, self.page_size, self.clock = 5000, 100, 0
        # (method, path pattern) -> (status, message), each used once.
        self.failures = {}
        self.lose_answer = False
        self.server = ThreadingUnixStreamServer(str(socket), self._handler())
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def now(self):
        self.clock += 1
        return f"2026-03-01T10:{self.clock // 60:02}:{self.clock % 60:02}Z"

    def pull(self, number, **fields):
        usual = {"title": "Add the basket", "user": {"login": "author"}, "state": "open", "merged_at": None}
        usual |= {"head": {"ref": f"work-{number}", "sha": "0" * 40}, "merge_commit_sha": None}
        return self.pulls.setdefault(number, {"number": number, "html_url": f"{URL}/pull/{number}", **usual, **fields})

    def comment(self, body, *, pull=1, by="reviewer", **fields):
        self.pull(pull)
        now, number = self.now(), 3_000_000_000 + self.clock
        row = {
            "id": number,
            "body": body,
            "user": {"login": by, "type": "Bot" if by.endswith("[bot]") else "User"},
            "path": "package.json",
            "diff_hunk": HUNK,
            "html_url": f"{URL}/pull/{pull}#discussion_r{number}",
            "pull_request_url": f"https://api.github.com/repos/{REPOSITORY}/pulls/{pull}",
            "created_at": now,
            "updated_at": now,
        }
        self.comments.append(row | fields)
        return self.comments[-1]

    def merge(self, number):
        """As GitHub's "squash and merge" does, for a branch that is up to date."""
        pull = self.pulls[number]
        base, head = pull["base"]["ref"], pull["head"]["ref"]
        pull["patch"] = git(self.bare, "diff", f"{base}...{head}")
        commit = git(self.bare, "commit-tree", f"{head}^{{tree}}", "-p", base, "-m", pull["title"])
        git(self.bare, "update-ref", f"refs/heads/{base}", commit)
        pull.update(state="closed", merged_at=self.now(), merge_commit_sha=commit)

    def _answer(self, method, path, query, body):
        for (failing, pattern), (status, message) in list(self.failures.items()):
            if failing == method and re.search(pattern, path):
                del self.failures[failing, pattern]
                return status, {"message": message}
        match [method, *path.removeprefix(f"/repos/{REPOSITORY}/").split("/")]:
            case ["GET", "pulls", "comments"]:
                changed = [row for row in self.comments if row["updated_at"] >= query.get("since", "")]
                return 200, sorted(changed, key=lambda row: row["updated_at"])
            case ["GET", "pulls", number, "comments"]:
                return 200, [row for row in self.comments if row["pull_request_url"].endswith(f"/{number}")]
            case ["GET", "pulls", number, "files"]:
                return 200, [{"patch": self.pulls[int(number)]["patch"]}]
            case ["GET", "pulls", number]:
                return 200, self.pulls[int(number)]
            case ["GET", "pulls"]:
                return 200, [row for row in self.pulls.values() if f"acme:{row['head']['ref']}" == query["head"]]
            case ["POST", "pulls"]:
                head = {"ref": body["head"], "sha": git(self.bare, "rev-parse", body["head"])}
                made = self.pull(100 + len(self.pulls), **body | {"head": head, "base": {"ref": body["base"]}})
                return (502, {"message": "Server Error"}) if self.lose_answer else (201, made)
            case ["GET", "collaborators", login, "permission"] if login in self.permissions:
                return 200, {"permission": self.permissions[login]}
        return 404, {"message": "Not Found"}

    def _handler(self):
        github = self

        class Handler(BaseHTTPRequestHandler):
            def respond(self):
                address = urlsplit(self.path)
                query, sent = dict(parse_qsl(address.query)), self.rfile.read(int(self.headers["Content-Length"] or 0))
                call = (self.command, address.path, query, json.loads(sent or "null"))
                github.calls.append(call)
                github.calls_left -= 1
                status, value = github._answer(*call)
                self.send_response(status)
                if isinstance(value, list):
                    end = int(query.get("page", 1)) * github.page_size
                    if len(value) > end:
                        self.send_header("Link", '<https://api.github.com/more>; rel="next"')
                    value = value[end - github.page_size : end]
                content = json.dumps(value).encode()
                self.send_header("Content-Type", "application/json")
                self.send_header("Content-Length", str(len(content)))
                self.send_header("X-RateLimit-Remaining", str(github.calls_left))
                self.send_header("X-RateLimit-Reset", "1772366400")
                self.end_headers()
                self.wfile.write(content)

            do_GET = do_POST = respond

            def log_message(self, *arguments):
                pass

        return Handler
