"""Secrets known by their place in an address, a command, a call or a phrase."""

import re
from collections.abc import Iterator
from functools import cache, partial

from tracker.lib.redact.searches import Search
from tracker.lib.redact.values import NOT_A_VALUE, Span, looks_made_up, reads_as_words

_ARGUMENT = r"""["']?([^\s"']{3,}+)"""
_SAME_COMMAND = r"[^\n|;&]{0,200}?"
_SIGN = r"""(?:["']?[ \t]{0,8}[:=]|\ is:?|\ was)\s{0,8}["'`]?"""
_WORD = r"(?!(?:the|and|for|not|was|are|has|its|with|from|your|used|should|been)\b)[a-z]{3,8}\b"
_GROUPS = (
    rf"(?:(?={_WORD})[a-z]{{4}}[ -]){{3}}[a-z]{{4}}"
    r"|(?=[a-zA-Z -]{0,8}\d)(?:[A-Za-z0-9]{4,6}+[ -]){2,7}[A-Za-z0-9]{4,6}+"
)
_ORACLE_LOGIN = r"""(?:-\w{1,9} ){0,4}(?:target |userid=)?["']?\w{1,60}+/"?([^\s@"'/]{1,200}+)(?![/\w])"""
_TOKEN = r"""["']([^"'\n]{1,200}+)["']"""
_SAID_OF_A_PASSWORD = (
    r"(?:\w+(?:ed|ing|ble|ly|ive|ent|ous|less|ory|al|ary|where)|(?:in|un)?(?:correct|valid|secure|safe|set|known|clear)"
    r"|wrong|right|empty|blank|short|long(?:er)?|weak(?:er)?|strong(?:er)?|there|below|above|hidden|public|private|plain"
    r"|plaintext|random|simple|stale|reset|ready|given|shown|taken|chosen|written|broken|stolen|forgotten|unique|enough)"
)

# A trigger (see `Search`) and a pattern, whose first group is the secret.
_PATTERNS = (
    ("://", r"://[^\s:/@]{0,200}+:([^\s/\"'`]{1,300})@[\w\[]"),
    ("://", r"://([A-Za-z0-9_-]{20,200}+)@"),
    (r"hooks\.slack", r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{16,}+)"),
    ("/api/webhooks/", r"/api/webhooks/\d{5,30}/([\w-]{20,}+)"),
    ("sig(nature)?=", r"[?&](?:sig|[\w-]{0,12}[Ss]ignature)=([\w%+/=-]{16,}+)"),
    ("://", r"(?i)[?&](?:key|appid|app_id|code|jwt|sas)=((?=[a-z_%-]{0,40}\d)[\w%.-]{20,}+=*)"),
    ("@tcp", r"\w:([^\s:]{1,200}?)@tcp\("),
    ("ldap", r"ldap\w{3,7} [^\n|;&]{0,200}?-w [\"']?([^\s\"']{3,}+)"),
    ("smbclient", r"smbclient [^\n|;&%]{0,200}+%([^\s\"']{3,}+)"),
    ("jdbc:", r"jdbc:oracle:\w{1,10}:\w{1,60}/([^\s@]{1,200}+)@"),
    (":5432:", r"(?m)^[\w.*-]{1,200}+:5432:[\w*-]{1,80}+:[\w.*-]{1,80}+:(\S++)"),
    (
        r"(password|secret|token|key)\W+value",
        r"""(?i)(?:password|secret|token|api_?key)["']?,?\s{1,40}["']?value["']?[:=] ?["']?([^\s"']{6,}+)""",
    ),
    (r"auth[ =]*\(", r"""(?:auth ?= ?|Auth)\(["'][^"'\n]{0,80}+["'], ?["']([^"'\n]{3,200}+)["']"""),
    (r"login\(", r"""login\(["'][^"'\n]{1,80}+["'], ?["']([^"'\n]{3,200}+)["']"""),
    (
        "log ?in|sign in|creds|credentials",
        r"(?i)(?:log ?in|sign in|credentials|creds)\b[^\n/]{1,60}+(?<= )/ ((?=[^\s\d]{1,40}\d)[^\s/]{6,}+)",
    ),
    ("cred", r"(?i)\bcred(?:ential)?s(?: are:?|:) ?[\w.@-]{1,80}+[:/]((?=[^\s\d]{0,40}\d)[^\s/]{6,}+)(?!/)"),
    ("htpasswd", r"htpasswd -\w{0,4}b\w{0,4} \S{1,200}+ \S{1,80}+ [\"']?([^\s\"']{3,}+)"),
    ("secret set", r"secret set [^\n|;&]{1,200}? (?:--body|-b|--value)[ =][\"']?([^\s\"']{3,}+)"),
    ("bearer ", r"(?i)\bbearer +((?=[\w.~+/-]{0,60}\d|[a-z]{24})[\w.~+/=-]{8,}+)"),
    ("authorization", r"(?i)authorization\W{1,6}(?:basic|bearer|token|apikey|bot) +([\w.~+/=:-]{12,}+)"),
    ("cookie", r"(?i)\bcookie[\"']?: ?[\"']?([\w.-]{1,60}=[^\n\"']{8,}+)"),
    ("curl", r"\s(?:-u ?|--user[ =])[\"']?[\w.@-]{1,80}+:([^\s\"']{3,}+)"),
    ("mysql", r"mysql\w{0,8} [^\n|;&]{0,200}?(?<= )-p[\"']?([^\s\"']{3,}+)"),
    (
        "sshpass|mongo| login",
        r"(?:sshpass|(?:mongo|(?:docker|podman|az) login)[^\n|;&]{0,200}?) -p ?[\"']?([^\s\"']{3,}+)",
    ),
    ("sqlcmd|bcp|ipmitool", r"(?:sqlcmd|bcp|ipmitool)[^\n|;&]{0,200}? -P ?[\"']?([^\s\"']{3,}+)"),
    ("redis-cli", r"redis-cli[^\n|;&]{0,200}? -a [\"']?([^\s\"']{3,}+)"),
    ("identified ", r"(?i)identified (?:with \w{1,40} )?by '([^'\n]{1,200}+)'"),
    ("identified by", r"IDENTIFIED BY (?!PASSWORD|VALUES|RANDOM)\"?(\w[^\s\"';]{2,200}+)"),
    (
        "private key",
        r"(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
        r"(?:(?:\s|\\[nr])*+(?:[A-Za-z0-9+/=]{16,}+|[A-Za-z-]{4,12}: [^\n\\]{1,80}+))*+"
        r"(?:[\sA-Za-z0-9+/=\\]{0,80}+-----END [A-Z0-9 ]{1,50}-----)?)",
    ),
    # A database's password is often pasted with its slashes unescaped.
    ("://", r"://(?<!http://)(?<!https://)(?<!ws://)(?<!wss://)[\w.-]{1,80}+:([^\s\"'`@=]{1,300}+)@[\w\[]"),
    *((f"{name} ", rf"\b{name} {_ORACLE_LOGIN}") for name in ("sqlplus", "sqlldr", "expdp", "impdp", "rman")),
    *((f"{name}(ect)? ", rf"{name}(?:ect)? \w{{1,60}}+/([^\s@/]{{1,200}}+)@\w") for name in ("sql", "conn")),
    ("zip|mosquitto", rf"\b(?:(?:un)?zip|mosquitto_[ps]ub)\b{_SAME_COMMAND} -P ?{_ARGUMENT}"),
    ("(7za?|rar) [aextl]", rf"\b(?:7za?|(?:un)?rar) [aextl]\b{_SAME_COMMAND} -p{_ARGUMENT}"),
    (
        "cqlsh|cypher-shell| login",
        rf"\b(?:cqlsh|cypher-shell|(?:oc|helm registry|cf) login){_SAME_COMMAND} -p {_ARGUMENT}",
    ),
    ("openssl", rf"openssl (?:enc|aes){_SAME_COMMAND} -k {_ARGUMENT}"),
    ("lftp", rf"lftp{_SAME_COMMAND} -u [\w.@-]{{1,80}}+,{_ARGUMENT}"),
    ("connect to", rf"(?i:connect to \w{{1,40}} user \w{{1,40}} using) {_ARGUMENT}"),
    ("net use", rf"net use{_SAME_COMMAND} /user:\S{{1,80}}+ (?!/){_ARGUMENT}"),
    ("net user", rf"net user \S{{1,80}}+ (?!/){_ARGUMENT}[\"']? /(?i:add|domain)"),
    ("rabbitmqctl", rf"rabbitmqctl (?:add_user|change_password) \S{{1,80}}+ {_ARGUMENT}"),
    ("chpasswd", r"""\w:([^\s"':]{3,200}+)["']? ?\| ?(?:sudo )?chpasswd"""),
    (r"password\(", r"""(?:set|with|\.)_?[Pp]assword\(["']([^"'\n]{3,200}+)["']\)"""),
    # An account's id, then its token.
    *((rf"\({quote}ac", rf"\({quote}AC(?:\w{{32}}|\w{{0,9}}[….]+){quote},\s{{0,20}}{_TOKEN}") for quote in "'\""),
    # A wallet's words, a passphrase, and a password that is issued in groups.
    *(
        (name, rf"(?i:{name}(?:[_ -]?(?:phrase|words))?){_SIGN}((?:{_WORD},?\s){{11,23}}{_WORD})")
        for name in ("mnemonic", "seed", "recovery", "phrase")
    ),
    ("passphrase", rf"(?i:passphrase[ \t]?[:=][ \t]?)((?:{_WORD} ){{3,11}}{_WORD})(?=\n|\Z)"),
    ("passphrase is", rf"(?i:passphrase is:? )(?!\w+(?:ed|ing|ly) )((?:{_WORD} ){{3,11}}{_WORD})(?=\.?(?:\n|\Z))"),
    # With no sign before them, random groups are told from four short words by a rare letter or a digit.
    ("app password", rf"(?i:app password )(?=[a-z -]{{0,18}}[jqxz\d])({_GROUPS})(?=\.?(?:\n|\Z))"),
    # One plain word that ends the sentence, and says nothing about the password.
    ("password is", rf"(?i:password is:? )(?!{_SAID_OF_A_PASSWORD}\b)([a-z]{{5,30}}+)(?=\.?(?:\n|\Z)|\. )"),
    *(
        (name, rf"(?i:{name}(?: for [\w.@-]{{1,40}})?){_SIGN}({_GROUPS})(?![\w-])")
        for name in ("password", "passwd", "_pass", "pwd", "recovery code", "recovery key", "backup code")
    ),
)
_FOREIGN_WORDS = ("ontraseña", "ароль", "asło", "密码", "密碼", "パスワード", "비밀번호", "ật khẩu")
_OTHER_SCRIPTS = rf"(?:{'|'.join(_FOREIGN_WORDS)}) ?[:：=是は는] ?[\"']?([!#-&(-~]{{4,}}+)"

_ADDRESS = r"://([\w.-]{1,200}+)(?::\d{1,5})?(/[\w/.~-]{20,400}+)"
_KEY_PART = r"/([\w-]{20,}+)(?=/|\.?\Z)"
_BEFORE_A_KEY = r"/(?:v\d{1,2}|ws|rpc|ping|key|token|auth|(?:web)?hooks?|trigger|api)\Z"
_HOST_WITH_KEYS = r"rpc|node|hook|ping|mainnet|\bapi\b"
_BEFORE_AN_ID = r"(?:s|/commit|/blob|/tree|/raw|/tx|/address|/block|/id)\Z"
_CALL = r"\(([^()]{6,400}+)\)"
_LITERAL = r"""(?:\A|,)\s{0,20}["']([^\s"']{6,200}+)["'](?=\s{0,20}(?:,|\Z))"""
_NAME_OR_PLACE = r"://|@\w+\.|^[/.:]|^[A-Za-z0-9]+(?:[-_./:][A-Za-z0-9]+)+\Z|^(?:localhost|[a-z]+\d{1,2})\Z"
_CALLS: tuple[str, ...] = ("client(", "connect(", "connection(", "credential(", "credentials(", "authenticate(")
_CALLS += ("signin(", "twilio(", "stripe(", "jwt.sign(", "jwt.verify(", "jwt.encode(", "jwt.decode(")

# Compiled on first use, since most runs meet few of them.
_compiled = cache(re.compile)


def _first_groups(pattern: str, text: str, lowered: str) -> Iterator[Span]:
    matches = _compiled(pattern).finditer(text)
    return (found.span(1) for found in matches if not NOT_A_VALUE.match(found[1].lstrip("-")))


def _keys_in_addresses(text: str, lowered: str) -> Iterator[Span]:
    """A random part of a path, where a service takes its key and not the id of a commit or a document."""
    for address in _compiled(_ADDRESS).finditer(text):
        for part in _compiled(_KEY_PART).finditer(text, *address.span(2)):
            before = text[address.start(2) : part.start()]
            is_last = not text[part.end() : address.end()].strip("/.")
            ends_a_service = is_last and re.search(_HOST_WITH_KEYS, address[1]) and not re.search(_BEFORE_AN_ID, before)
            if (ends_a_service or re.search(_BEFORE_A_KEY, before)) and not reads_as_words(part[1]):
                yield part.span(1)


def _arguments(call: str, text: str, lowered: str) -> Iterator[Span]:
    """What is handed, with no name, to something that signs in."""
    start = lowered.find(call)
    while start >= 0:
        if arguments := _compiled(_CALL).match(text, start + len(call) - 1):
            for literal in _compiled(_LITERAL).finditer(arguments[1]):
                value, (left, right) = literal[1], literal.span(1)
                is_long = len(value) >= 20 and not re.search("[/.:]", value)
                if (is_long or (literal.start() and not re.search(_NAME_OR_PLACE, value))) and looks_made_up(value):
                    yield arguments.start(1) + left, arguments.start(1) + right
        start = lowered.find(call, start + 1)


SEARCHES = (
    *(Search(trigger, partial(_first_groups, pattern)) for trigger, pattern in _PATTERNS),
    Search("|".join(_FOREIGN_WORDS), partial(_first_groups, _OTHER_SCRIPTS)),
    Search("://", _keys_in_addresses),
    *(Search(re.escape(call), partial(_arguments, call)) for call in _CALLS),
)
