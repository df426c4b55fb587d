"""What secrets look like, and what only resembles one. `tracker.redact` applies these."""

import re

VENDOR_TOKEN = re.compile(
    r"""(?<![A-Za-z0-9])(?:
        (?:sk|rk)-(?=[\w-]{0,80}[A-Z0-9]{2}|[\w-]{0,20}[a-z]{20})(?![a-z]{1,12}-[a-z]{3,12}-[a-z]{3,12}-)[\w-]{20,}+
      | (?:sk|rk)_(?:live|test|prod)_[A-Za-z0-9]{12,}+
      | gh[pousr]_[A-Za-z0-9]{20,}+ | github_pat_\w{20,}+
      | gl(?:pat|ptt|dt|rt|cbt|oas|soat)-[\w-]{16,}+(?:\.[\w-]++)*+
      | x(?:ox[a-z]|app)[-.][\w.-]{14,}+
      | (?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])
      | AIza[\w-]{30,}+ | ya29\.[\w.-]{20,}+ | GOCSPX-[\w-]{20,}+ | 1//0[\w-]{30,}+
      | eyJ[\w-]{8,2000}+\.[\w-]{8,}+(?:\.[\w-]*+)*+
      | SG\.[\w-]{16,64}+\.[\w-]{16,}+ | pypi-Ag[\w-]{30,}+ | AGE-SECRET-KEY-1[A-Z0-9]{40,}+
      | hv[sbr]\.[\w-]{20,}+ | dp\.(?:pt|st|sa|ct)\.[\w.-]{30,}+ | ATATT[\w=-]{30,}+
      | (?:npm|hf|gsk|r8|whsec|sbp|shp(?:at|ss|ca|pa)|do[por]_v1|lin_api|ntn|secret|nfp|pscale_(?:pw|tkn))
        _[A-Za-z0-9]{24,}+
      | (?:sb_secret|dckr_pat|sntry[su]|glsa|glc|figd|lsv2_(?:pt|sk))_[\w+/=-]{20,}+
      | (?:xai|pplx|tvly|nvapi|PMAK|NRAK|sq0(?:atp|csp))-(?=[\w-]{0,40}\d)[\w-]{22,}+
      | (?:dapi|SK|key-)[0-9a-f]{32}(?![A-Za-z0-9]) | [0-9a-f]{32}-us\d{1,2}\b
      | (?<=\d{8}:)AA[\w-]{32,}+ | pat[A-Za-z0-9]{14}\.[0-9a-f]{64} | pat-(?:na|eu)\d-[0-9a-f-]{36}
      | [a-z]{2,6}[_-][0-9a-f]{48}(?![A-Za-z0-9]) | jina_[\w-]{40,}+ | fw_[A-Za-z0-9]{22,}+
      | [MNO][\w-]{23,27}+\.[\w-]{6}\.[\w-]{27,}+ | [A-Za-z0-9]{14}\.atlasv1\.[\w-]{40,}+
      | (?:pul|rubygems|xkeysib|xsmtpsib|bkua|CCIPAT|shippo_(?:live|test)|tskey|[a-z]{0,10}(?:key|token|secret|pat))
        [_-](?:[A-Za-z0-9]{1,24}+[_-]){0,2}?(?=[a-zA-Z]{0,20}\d)[A-Za-z0-9]{32,}+(?:-[A-Za-z0-9]{16}\b)?
    )""",
    re.VERBOSE | re.ASCII,
)
BASE64_RUN = re.compile(r"(?<![\w+/-])[\w+/-]{32,}+(?![\w+/-])={0,2}", re.ASCII)
LOWERCASE_KEY = re.compile(r"(?:[a-z]{2,6}[_-])?+(?=.*[g-z].*[g-z])[a-z0-9]{32,128}")
LOWERCASE_WORD = re.compile(r"[a-z]{4,}|[0-9a-f]{7,}|[A-Z]{6,}")
# Random but public: checksums, public keys, the ids in agents' logs, embedded images.
PUBLIC_RUN = re.compile(r"sha\d+-|AAAA[BCE]|(?:srv)?toolu_|(?:call|msg|req|resp|chatcmpl|session|ses|prt)[_-]")
LINK_PATH = re.compile(r"/|www\.|(?<=:)\d{2,5}/")
PUBLIC_LEAD = re.compile(r"(?:base64,|h1:|sha\d{1,3}[:=] ?)\Z", re.IGNORECASE)

DIGIT_IN_WORD = re.compile(r"\d[a-z]")
CAPITALISED = re.compile(r"[A-Z][a-z]{2,}")
WHOLE_WORD = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}")
_QUOTE = r"""\\{0,3}["'`]"""
_VALUE = r"""(?:(?P<quote>\\{0,3}["'`])(?P<quoted>(?:(?!(?P=quote))[^\n]){1,200}+)|(?P<bare>[^\s"'`]{1,200}+))"""
_NAME_END = r"(?:[_-]?(?:key|base|data|value|string|hex|b64|base64|prod|dev|live|test|\d{1,2})){0,2}"
ASSIGNED = re.compile(
    rf"""{_NAME_END}(?:{_QUOTE}\]?|\*\*)?(?P<sign>[ \t]{{0,40}}(?::=|=>|=(?!=)|:(?!:)|：)(?:\*\*)?[ \t]{{0,40}}|>
    |(?:\ (?:for|of|to|on)(?:\ [\w.@-]{{1,40}}){{1,3}}?)?
     (?:\ is|\ was|['’]s|\ [-–])(?:\ now)?:?\ |["'],\ ?(?=["'])|[ \t]{{1,8}})
    {_VALUE}""",
    re.VERBOSE | re.IGNORECASE,
)
PASSWORD_WORD = re.compile(r"pass(?:word|wort|wd|phrase|code)?|pwd?|psk|secret|senha")
SHORT_PASSWORD_WORDS = ("pass", "pwd", "pw")
KEY_WORD = re.compile(r"token|key|auth|credentials?|salt")
NAME_START = re.compile(r"[\w.-]{0,40}\Z")
SECRET_KEY_NAME = re.compile(
    r"(?:api|access|secret|private|account|auth|signing|encryption|master|license|service|role|app|client"
    r"|subscription|admin|session|shared)[_. -]?\Z",
    re.IGNORECASE,
)
NOT_A_VALUE = re.compile(
    r"""[$%<{\[(*…=>|]|\.\.|--|~?\.?/[\w.-]+/|[A-Za-z]:\\|\w+://|x{3,}\Z|your[_ -]|.{0,20}\.\.\.\Z
    |(?:true|false|null|none|nil|undefined|str|string|bool|boolean|int|number|required|optional|pass|password|secret
    |token|redacted|yes|no|inherit|write|read|await|new|changed|missing|example|placeholder)\W*\Z""",
    re.VERBOSE | re.IGNORECASE,
)
CODE = re.compile(r"[A-Za-z_][\w.:]*[(\[<]|[A-Za-z_]+(?:\??\.[A-Za-z_]\w*)+!?\Z|[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+\Z")
WORDS = re.compile(r"(?:(?:[A-Za-z][a-z]++|[A-Z]++|\d{1,4}+(?!\d))[ _./:-]?+)++")
REST_OF_VALUE = re.compile(r"""[^\s"'`]*+""")
VALUE_END = re.compile(r"[;&,](?=[\w ]{1,30}=)|</|\}\w{3,5}://|\\n")

NEAR = 60
_PASSWORD_SHAPE = re.compile(r"""(?<![^\s"'`|])[A-Za-z0-9][A-Za-z0-9!#$%&*+?@^]{7,39}+(?![\w(/=-]|[.:]\w)""")
_KEY_SHAPE = re.compile(r"""(?<![^\s"'`|])[A-Za-z0-9]{20,100}+(?![\w(/-]|\.\w)""")
# By the trigger that each mention contains.
MENTIONS = {
    "pass": [("password", _PASSWORD_SHAPE), ("password", _KEY_SHAPE), ("mot de passe", _PASSWORD_SHAPE)],
    "key": [("api key", _KEY_SHAPE)],
    **{word: [(word, _KEY_SHAPE)] for word in ("token", "secret", "login")},
    **{word: [(word, _PASSWORD_SHAPE)] for word in ("wachtwoord", "sudo -s", "-asplaintext")},
}
# Names of algorithms and encodings, short commit ids, and identifiers such as `oauth2Client`.
TERM = re.compile(
    r"(?i:argon2|pbkdf2|sha|md5|base64|utf|oauth|1password|aes|scram)\w*|[0-9a-f]{7,12}|[A-Za-z]+\d[A-Z][a-z]{2,}\w*"
)
HASH_LEAD = re.compile(r"(?i)(?:commit|sha\w*|hash|id|rev)\W{1,3}\Z")

# Each pattern runs only on text that holds its trigger, and its first group is the secret.
_IN_CONTEXT = [
    (trigger, re.compile(pattern))
    for trigger, pattern in (
        ("://", r"://[^\s:/@]{0,200}+:([^\s/\"'`]{1,300})@[\w\[]"),
        ("://", r"://([A-Za-z0-9_-]{20,200}+)@"),
        ("hooks.slack.com/", r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]{16,}+)"),
        ("/api/webhooks/", r"/api/webhooks/\d{5,30}/([\w-]{20,}+)"),
        ("sig", r"[?&](?:sig|[\w-]{0,12}[Ss]ignature)=([\w%+/=-]{16,}+)"),
        ("://", r"(?i)[?&](?:key|appid|app_id|code|jwt|sas)=((?=[a-z_%-]{0,40}\d)[\w%.-]{20,}+=*)"),
        ("@tcp(", r"\w:([^\s:]{1,200}?)@tcp\("),
        ("ldap", r"ldap\w{3,7} [^\n|;&]{0,200}?-w [\"']?([^\s\"']{3,}+)"),
        ("smbclient", r"smbclient [^\n|;&%]{0,200}+%([^\s\"']{3,}+)"),
        ("jdbc:", r"jdbc:oracle:\w{1,10}:\w{1,60}/([^\s@]{1,200}+)@"),
        (":5432:", r"(?m)^[\w.*-]{1,200}+:5432:[\w*-]{1,80}+:[\w.*-]{1,80}+:(\S++)"),
        (
            "value",
            r"""(?i)(?:password|secret|token|api_?key)["']?,?\s{1,40}["']?value["']?[:=] ?["']?([^\s"']{6,}+)""",
        ),
        ("auth", r"""(?:auth ?= ?|Auth)\(["'][^"'\n]{0,80}+["'], ?["']([^"'\n]{3,200}+)["']"""),
        ("login", r"""login\(["'][^"'\n]{1,80}+["'], ?["']([^"'\n]{3,200}+)["']"""),
        (" / ", r"(?i)(?:log ?in|sign in|credentials|creds)\b[^\n/]{1,60}+/ ((?=[^\s\d]{1,40}\d)[^\s/]{6,}+)"),
        ("htpasswd", r"htpasswd -\w{0,4}b\w{0,4} \S{1,200}+ \S{1,80}+ [\"']?([^\s\"']{3,}+)"),
        ("secret", r"secret set [^\n|;&]{1,200}? (?:--body|-b|--value)[ =][\"']?([^\s\"']{3,}+)"),
        ("bearer ", r"(?i)\bbearer +((?=[\w.~+/-]{0,60}\d|[a-z]{24})[\w.~+/=-]{8,}+)"),
        ("auth", r"(?i)authorization\W{1,6}(?:basic|bearer|token|apikey|bot) +([\w.~+/=:-]{12,}+)"),
        ("cookie", r"(?i)\bcookie[\"']?: ?[\"']?([\w.-]{1,60}=[^\n\"']{8,}+)"),
        ("curl", r"\s(?:-u ?|--user[ =])[\"']?[\w.@-]{1,80}+:([^\s\"']{3,}+)"),
        ("mysql", r"mysql\w{0,8} [^\n|;&]{0,200}?(?<= )-p[\"']?([^\s\"']{3,}+)"),
        (" -p", r"(?:sshpass|(?:mongo|(?:docker|podman|az) login)[^\n|;&]{0,200}?) -p ?[\"']?([^\s\"']{3,}+)"),
        (" -p", r"(?:sqlcmd|bcp|ipmitool)[^\n|;&]{0,200}? -P ?[\"']?([^\s\"']{3,}+)"),
        ("redis-cli", r"redis-cli[^\n|;&]{0,200}? -a [\"']?([^\s\"']{3,}+)"),
        ("identified ", r"(?i)identified (?:with \w{1,40} )?by '([^'\n]{1,200}+)'"),
        (
            "private key",
            r"(-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
            r"(?:(?:\s|\\[nr])*+(?:[A-Za-z0-9+/=]{16,}+|[A-Za-z-]{4,12}: [^\n\\]{1,80}+))*+"
            r"(?:[\sA-Za-z0-9+/=\\]{0,80}+-----END [A-Z0-9 ]{1,50}-----)?)",
        ),
    )
]
PATTERNS = {trigger: [pattern for other, pattern in _IN_CONTEXT if other == trigger] for trigger, _ in _IN_CONTEXT}
NAME_STEMS = ("pass", "pw", "psk", "secret", "senha", "token", "key", "auth", "credential", "salt")
TRIGGERS = tuple(dict.fromkeys([*NAME_STEMS, *MENTIONS, *PATTERNS]))
FOREIGN_WORDS = ("ontraseña", "ароль", "asło", "密码", "密碼", "パスワード", "비밀번호")
OTHER_SCRIPTS = re.compile(rf"(?:{'|'.join(FOREIGN_WORDS)}) ?[:：=是は는] ?[\"']?([!#-&(-~]{{4,}}+)")
