"""Splits a script into the simple commands that the shell would run, by tree-sitter's grammar. Runs nothing."""

from __future__ import annotations

from tracker.actions.native import compiled_part
from tracker.actions.wrappers import SHELLS, is_assignment, program, script_in, unwrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from tree_sitter import Node

# A word that only the running shell could know.
UNKNOWN_WORD = "$?"
LONGEST_SCRIPT = 200_000
LONGEST_WORD = 300
_DEEPEST = 120
# A pipeline with a syntax error takes the grammar a time that grows as its square.
_MOST_PIPES = 2000
_SEQUENCES = frozenset({"program", "compound_statement", "pipeline"})
_SUBSHELLS = frozenset({"subshell", "command_substitution", "process_substitution"})
_REDIRECTS = frozenset({"file_redirect", "heredoc_redirect", "herestring_redirect"})
_NEEDS_THE_GRAMMAR = frozenset("\"'`$\\<>(){};&|#\n!")
_parsers: list[Any] = []


class Command:
    __slots__ = ("body", "decides", "scope", "text", "via", "words", "writes")

    def __init__(self, words: list[str], text: str, decides: bool, scope: tuple[int, ...]) -> None:
        self.via, self.words = unwrap(words)
        self.text = text
        # Whether the whole script fails if this command does.
        self.decides = decides
        # The subshells around it, outermost first: a `cd` ends with its own.
        self.scope = scope
        # The targets of its redirections, each with whether it appends.
        self.writes: list[tuple[str, bool]] = []
        # Its here-document or here-string.
        self.body: str | None = None


def commands(script: str) -> list[Command]:
    if _NEEDS_THE_GRAMMAR.isdisjoint(script) and (words := script.split()) and not script_in(unwrap(words)[1] or [""]):
        return [Command([word[:LONGEST_WORD] for word in words], script.strip(), True, ())]
    reader = _Reader()
    reader.read(script, True, ())
    return reader.found


def _parser() -> Any:
    if not _parsers:
        binding, grammar = compiled_part("tree_sitter", "_binding"), compiled_part("tree_sitter_bash", "_binding")
        _parsers.append((binding.Parser, binding.Language(grammar.language())))
    # A parser is cheap to make, and not safe to share between threads.
    parser, language = _parsers[0]
    return parser(language)


class _Reader:
    def __init__(self) -> None:
        self.found: list[Command] = []
        self.source = b""
        self.variables = {"HOME": "~"}
        self.subshells = self.depth = 0
        self.left = 2 * LONGEST_SCRIPT

    def read(self, script: str, decides: bool, scope: tuple[int, ...]) -> None:
        allowed = max(0, min(self.left, LONGEST_SCRIPT))
        if script.count("|") > _MOST_PIPES:
            allowed = min(allowed, len(script) - len(script.split("|", _MOST_PIPES)[-1]) - 1)
        self.left -= len(script)
        outer, self.source = self.source, script[:allowed].encode("utf-8", "replace")
        root = _parser().parse(self.source).root_node
        before = len(self.found)
        self.walk(root, decides, scope)
        if len(script) > allowed or (root.has_error and len(self.found) == before):
            self.found.append(Command([UNKNOWN_WORD], script, decides, scope))
        self.source = outer

    def text(self, node: Node) -> str:
        return self.source[node.start_byte : node.end_byte].decode("utf-8", "replace")

    def walk(self, node: Node, decides: bool, scope: tuple[int, ...]) -> None:
        if self.depth > _DEEPEST:
            self.found.append(Command([UNKNOWN_WORD], self.text(node)[:LONGEST_WORD], False, scope))
            return
        self.depth += 1
        kind = node.type
        if kind == "command":
            self.command(node, decides, scope)
        elif kind == "list":
            self.chain(node, decides, scope)
        elif kind == "redirected_statement":
            self.redirected(node, decides, scope)
        elif kind in _SEQUENCES or kind in _SUBSHELLS:
            if kind in _SUBSHELLS:
                self.subshells += 1
                scope = (*scope, self.subshells)
            children = [child for child in node.named_children if child.type != "comment"]
            for child in children:
                self.walk(child, decides and child is children[-1], scope)
        elif kind == "declaration_command":
            self.command(node, decides, scope)
        else:
            for child in node.named_children:
                self.walk(child, False, scope)
            if kind == "variable_assignment":
                self.assign(self.word(node))
        self.depth -= 1

    def chain(self, node: Node, decides: bool, scope: tuple[int, ...]) -> None:
        """`a && b && c` nests to the left, as deep as it is long."""
        steps = []
        while node.type == "list" and node.child_count > 2:
            children = node.children
            decides = decides and children[1].type == "&&"
            steps.append((children[-1], decides))
            node = children[0]
        for step, step_decides in [(node, decides), *reversed(steps)] if steps else []:
            self.walk(step, step_decides, scope)

    def assign(self, word: str) -> None:
        name, _, value = word.partition("=")
        self.variables[name] = value if len(value) < LONGEST_WORD else UNKNOWN_WORD

    def command(self, node: Node, decides: bool, scope: tuple[int, ...]) -> None:
        text = self.text(node)
        redirects = []
        if _NEEDS_THE_GRAMMAR.isdisjoint(text):
            words = text.split()
        else:
            words = []
            for child in node.children:
                if child.type in _REDIRECTS:
                    redirects.append(child)
                else:
                    words.append(self.word(child, scope))
        command = Command(words, text, decides, scope)
        if node.type == "declaration_command":
            for word in filter(is_assignment, words):
                self.assign(word)
        if command.words and (script := script_in(command.words)) is not None:
            self.inner(script, command)
            return
        if len(text) > LONGEST_WORD:
            command.words = [word[:LONGEST_WORD] for word in command.words]
        self.found.append(command)
        for redirect in redirects:
            self.redirect(redirect, command)

    def inner(self, script: str, shell: Command) -> None:
        first = len(self.found)
        self.subshells += 1
        self.read(script, shell.decides, (*shell.scope, self.subshells))
        for command in self.found[first:]:
            command.via = [*shell.via, program(shell.words[0]), *command.via]

    def redirected(self, node: Node, decides: bool, scope: tuple[int, ...]) -> None:
        """The grammar hangs the redirections of `a && b > f` on the whole list. They belong to `b`."""
        children, before = node.named_children, len(self.found)
        if children and children[0].type not in _REDIRECTS:
            self.walk(children.pop(0), decides, scope)
        if len(self.found) == before:
            self.found.append(Command([":"], "", decides, scope))
        command = self.found[-1]
        for child in children:
            if child.type in _REDIRECTS:
                command.text = f"{command.text} {self.text(child)}".lstrip()
                self.redirect(child, command)

    def redirect(self, node: Node, command: Command) -> None:
        if node.type == "heredoc_redirect":
            self.here_document(node, command)
        elif node.type == "herestring_redirect":
            command.body = self.word(node.children[-1], command.scope) + "\n"
        elif targets := node.children_by_field_name("destination"):
            target, *arguments = (self.word(each, command.scope) for each in targets)
            command.words += arguments
            sign = next((child.type for child in node.children if not child.is_named), "")
            if sign in (">", ">>", "&>", "&>>", ">|") and not target.startswith("/dev/"):
                command.writes.append((target, sign.endswith(">>")))

    def here_document(self, node: Node, command: Command) -> None:
        """The rest of the opening line, such as `| tee f` or `&& git add f`, hangs on it too."""
        expands, first = True, len(self.found)
        children = node.named_children
        body = next((child for child in children if child.type == "heredoc_body"), None)
        command.body = self.text(body) if body else ""
        for child in children:
            if child.type == "heredoc_start":
                expands = self.text(child).isidentifier()
            elif child.type in _REDIRECTS:
                self.redirect(child, command)
            elif child.type in ("word", "string", "raw_string", "concatenation"):
                command.words.append(self.word(child, command.scope))
            elif child is not body or expands:
                self.walk(child, command.decides and child is not body, command.scope)
            if child.type == "pipeline" and len(self.found) > first:
                fed = self.found[first]
                command.decides, fed.body, fed.text = False, command.body, command.text
        if command.words and program(command.words[0]) in SHELLS and all(w[:1] == "-" for w in command.words[1:]):
            self.inner(command.body, command)

    def word(self, node: Node, scope: tuple[int, ...] | None = None) -> str:
        """Without its quotes. What the shell would expand keeps a `$`. With a scope, `$(…)` in it is read too."""
        kind, text = node.type, self.text(node)
        if kind == "raw_string":
            return text[1:-1]
        if _NEEDS_THE_GRAMMAR.isdisjoint(text):
            return text
        if kind in ("simple_expansion", "expansion") and (name := text.strip("${} ")) in self.variables:
            return self.variables[name]
        if kind == "string" and "$" not in text and "`" not in text:
            return text[1:-1].replace('\\"', '"')
        if kind in ("string", "concatenation", "command_name", "variable_assignment"):
            return "".join(self.word(child, scope) for child in node.children if child.type != '"')
        if kind == "ansi_c_string":
            return text[2:-1]
        if not node.child_count:
            return text.replace('\\"', '"') if kind == "string_content" else text.replace("\\", "")
        if scope is not None:
            self.walk(node, False, scope)
        return "$PWD" if text.strip() in ("$(pwd)", "`pwd`", "${PWD}") else text if "$" in text else UNKNOWN_WORD
