import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bench.redaction import KNOWN, LISTS, examples, leaks
from tests.transcripts.records import TOKEN
from tracker.lib.redact import PLACEHOLDER, placed, redact, tokens
from tracker.lib.redact.searches import Searches

PRIVATE_KEY = "-----BEGIN RSA " + "PRIVATE KEY-----\n" + "QUJD" * 16 + "\nQUJD==\n-----END RSA PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        ("use ", TOKEN, ", not the old one."),
        ("key ", "sk-" + "ant-api03-" + "x" * 40, "."),
        ("", "AKIA" + "A1B2" * 4, " is the id"),
        ("", "xoxb" + "-1234567890-abcdefghij", ""),
        ("", "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl", ""),
        ("key:\n", PRIVATE_KEY, "\nis wrong"),
        ('"', PRIVATE_KEY.replace("\n", "\\n"), '"'),
        ("postgres://app:", "p@ss:word", "@db/shop"),
        ("DB_PASSWORD=", "swordfish", " make run"),
        ('{"password": "', "two words", '"}'),
        ("the password is ", "hunter2", ", remember"),
        ("Authorization: Bearer ", "abc123def456", "\nAccept: */*"),
        ("mysql -u root -p", "swordfish", " shop"),
        ("Pwd=", "s3cret", ";Encrypt=true"),
        ("process.env.JWT_SECRET || '", "x", "';"),
        ('config.apiKey ?? "', "letmein", '"'),
        ('os.getenv("DB_PASSWORD", "', "dev", '")'),
        ("os.environ.get('API_TOKEN') or '", "fallback", "'"),
        ('env("SECRET_KEY", default="', "insecure", '")'),
        ("${POSTGRES_PASSWORD:-", "tiger", "}"),
        ("Client('AC…', '", "9c" * 16, "')"),
        ('DriverManager.getConnection(url, "app", "', "Fjord991!", '")'),
        ("sqlplus scott/", "pw", "@orcl"),
        ("expdp system/", "Fjord991", " full=y"),
        ("unzip -P ", "swordfish", " notes.zip"),
        ("https://mainnet.example.io/v3/", "9c4e" * 8, " is the node"),
        ("https://eth.example.com/v2/", "xK3_p9Qz-Lm2Vb7Rt5Yw8Nc4Hd6Js1Fg", ""),
        ("https://calm-lake.quiknode.example/", "7b3e" * 10, "/"),
        ("MNEMONIC=", "lamp river oak maple tiger salt moon brick fever glad onion piano", "\nRPC=1"),
        ('my seed phrase is "', "lamp river oak maple tiger salt moon brick fever glad onion piano", '"'),
        ("EMAIL_PASSWORD=", "qzkx mvbt rwpl hdgn", ""),
        ("the app password is ", "qzkx mvbt rwpl hdgn", ", use it"),
        ("app password: ", "qzkx-mvbt-rwpl-hdgn", ""),
        ("postgres://loop:", "4821/Fjord991", "@db/loop"),
        ("the pw is ", "Fjord991x", ""),
        ("credentials are admin:", "Fjord991x", ""),
        ("creds: dev@example.com:", "Fjord991x", " for staging"),
        ("the password is ", "swordfish", ". Try again"),
        ("Das Passwort ist ", "Fjord991x", ""),
        ("passphrase is ", "lamp river maple tiger", ""),
        ("gmail app password ", "qzkx mvbt rwpl hdgn", ""),
        ("ENV['SECRET_KEY_BASE'] || '", "Fjord991x", "'"),
        ('System.getenv().getOrDefault("API_TOKEN", "', "Fjord991x", '")'),
        ("jwt.sign(payload, '", "Fjord991x", "')"),
        ("ALTER USER app IDENTIFIED BY ", "Fjord991x", ";"),
        ("net user bob ", "Fjord991x", " /add"),
        ("密码：", "s3cret99", "，记住"),
    ],
)
def test_the_secret_goes_and_the_rest_stays(before, secret, after):
    assert redact(before + secret + after) == before + PLACEHOLDER + after


@pytest.mark.parametrize(
    "text",
    [
        "it says the password is incorrect. The password is hashed. Ask if the password is optional",
        "the passphrase is not used anywhere now",
        "the passphrase is stored inside macos keychain",
        "an app password will work fine here",
        "credentials are src/config/v2/auth.ts",
        "jwt.sign(payload, key, 'HS256')",
        "rows are identified by number",
        "the password is wrong, and the token is expired",
        "never log the password: always mask it",
        "hash the password with argon2id, not pbkdf2",
        "revert 9fceb02d0ae598e95dc970b74767f19372d61af8, it broke the build",
        "the token bug came with commit 9fceb02d0ae598e95dc970b74767f19372d61af8",
        "session 123e4567-e89b-42d3-a456-426614174000 is stuck",
        "/Users/dev/Projects/Shop2/src/components/CheckoutForm/AddressStep2.tsx",
        "the branch task-add-a-rather-long-description-of-the-work, with scikit sk-learn-style-estimators-only",
        "password = os.environ['DB_PASSWORD']; token = get_token(); api_key: str",
        "API_KEY=$OPENAI_API_KEY PASSWORD=<yours> postgres://app:${PASS}@db",
        "max_tokens: 100000, sort key: created_at, tokenizer=bert-base-uncased",
        "row.key || 'unnamed'; max_tokens || '100'; token ?? ''; getenv('PUBLIC_KEY_PATH', 'id.pub')",
        "Client('s3', 'us-east-1'); connect('db', 'postgres15'); new Client('https://api.example.com/v1')",
        "https://api.example.com/repos/a/b/commits/9fceb02d0ae598e95dc970b74767f19372d61af8",
        "https://example.com/api/v2/getting-started-with-the-client http://localhost:3000/@vite/client",
        "the password is sent with each call, and the seed is what the tests use for all of their random data here",
        "--- PASS: TestSSHConnRequestHonorsUserConfigAndProtocolV2",
        "https://example.com:8443/docs/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/edit git@example.com:a/b.git",
    ],
)
def test_prose_code_hashes_and_paths_stay(text):
    assert redact(text) == text


def test_the_benchmarks_known_spellings_are_removed():
    assert sum(leaks(text, secret) for _, text, secret in examples(KNOWN)) <= 5


PIECES = ["password", "token", "_KEY", "=", ": ", '"', "'", " ", "\n", "://", "@", "Bearer ", "hunter2x", "curl -u a:"]
PIECES += [TOKEN, PLACEHOLDER, PRIVATE_KEY[:50], "\ud800", "é", "…", "-p", "mysql ", "aB3" * 11]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25).map("".join))
def test_redacting_twice_changes_nothing(text):
    once = redact(text)
    assert redact(once) == once


def test_a_token_is_removed_whatever_surrounds_it():
    rng = random.Random(0)
    for _ in range(500):
        before, after = ("".join(rng.choices(PIECES, k=6)) for _ in range(2))
        assert TOKEN[4:] not in redact(f"{before} {TOKEN} {after}".replace(TOKEN, f" {TOKEN} "))


def test_no_trigger_keeps_a_search_from_a_secret():
    every = (*tokens.SEARCHES, *placed.SEARCHES)
    searches = Searches(*every)
    for _, text, _ in (example for listing in LISTS.values() for example in examples(listing)):
        lowered = text.encode("ascii", "replace").lower().decode()
        untriggered = {span for search in every for span in search.find(text, lowered)}
        assert untriggered <= set(searches.spans_in(text)), text
