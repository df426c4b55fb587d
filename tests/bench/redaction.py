"""How many made-up secrets the redactor removes, and how often it alters real messages.

    python -m tests.bench.redaction [DATA_FOLDER]

DATA_FOLDER holds messages.jsonl. Its secrets were replaced beforehand, so any change is a false alarm or a leftover.
"""

import base64
import json
import random
import re
import string
import sys
import time
from pathlib import Path

from tracker.lib.redact import PLACEHOLDER, redact

ALPHABETS = {
    "a": string.ascii_letters + string.digits,
    "h": "0123456789abcdef",
    "l": string.ascii_lowercase + string.digits,
    "u": string.ascii_uppercase + string.digits,
    "w": string.ascii_letters + string.digits + "_-",
    "b": string.ascii_letters + string.digits + "+/",
}
# «…» marks the secret. In it, {a40} is 40 characters of alphabet a, and {pw} a password that a person might choose.
KNOWN = """
here is the airtable one «pat{a14}.{h64}»
use «sl.{w136}» for dropbox
the mapbox one is «sk.eyJ{a60}.{w22}»
«EAA{a120}» is what facebook gave me
terraform cloud says «{a14}.atlasv1.{a67}» is invalid
pulumi login with «pul-{h40}»
rubygems push fails with «rubygems_{h48}»
resend: «re_{a8}_{a24}»
try «pcsk_{a6}_{a63}» on the index
fly deploy -t «fo1_{w43}»
brevo gave me «xkeysib-{h64}-{a16}»
«tskey-auth-{a12}-{a32}» joins the tailnet
the bot uses «MT{a22}.{a6}.{w38}»
hubspot «pat-na1-{h8}-{h4}-{h4}-{h4}-{h12}»
buildkite «bkua_{h40}»
circle «CCIPAT_{a22}_{h40}»
azure app value «{a3}8Q~{w34}»
DD_API_KEY=«{h32}» ddtrace-run app
heroku config:set SESSION_SALT=«{h32}»
export PGPASSWORD=«{pw}»
set MYSQL_PWD=«{pw}»
$env:API_TOKEN = "«{l30}»"
<add key="SmtpPassword" value="«{pw}»" />
<password>«{pw}»</password>
Server=db;User Id=sa;Pwd=«{pw}»;Encrypt=true
jdbc:oracle:thin:scott/«{pw}»@db:1521/orcl
machine api.example.com login dev password «{pw}»
db.example.com:5432:shop:admin:«{pw}»
//registry.example.com/:_authToken=«{h8}-{h4}-{h4}-{h4}-{h12}»
{"auths": {"ghcr.example": {"auth": "«{basic}»"}}}
client-key-data: «{b400}»
- name: DB_PASSWORD\\n  value: «{pw}»
define('AUTH_SALT', '«{a40}»');
curl -H "X-Auth-Key: «{h37}»" https://api.example.com
curl -H 'PRIVATE-TOKEN: «{a20}»' https://git.example.com
https://maps.example.com/v1?appid=«{h32}»&q=oslo
https://fn.example.net/api/run?code=«{w54}»
redis://:«{pw}»@cache:6379/0
amqp://guest:«p@ss{l6}»@mq/
sqlcmd -S db -U sa -P «{pw}»
openssl pkcs12 -export -passout pass:«{pw}»
keytool -storepass «{pw}» -list
ALTER ROLE app WITH PASSWORD '«{pw}»';
htpasswd -b .htpasswd admin «{pw}»
gh secret set DEPLOY --body "«{l32}»"
requests.get(url, auth=("admin", "«{pw}»"))
smtp.login("dev@example.com", "«{pw}»")
the wifi password is «{pw}»
log in as admin / «{pw}»
pw: «{pw}»
my password's «{pw}», don't save it
Passwort: «{pw}»
contraseña: «{pw}»
пароль: «{pw}»
密码：«{pw}»
otpauth://totp/Shop:dev?secret=«{u32}»&issuer=Shop
wallet private key 0x«{h64}»
password: «correcthorsebatterystaple»
api key - «{l32}»
Set-Cookie: sid=«{l32}»; HttpOnly
my replicate thing is «r8_{a37}», don't commit it
fireworks: «fw_{a24}»
«csk-{l48}» works for cerebras
elevenlabs «sk_{h48}»
try «jina_{h32}{w28}» instead
«phx_{a47}» is the personal posthog one
asana «2/1204871/1209984:{h32}»
the vault unseal share is «{b43}=»
wandb login «{h40}»
ngrok config add-authtoken «{a27}_{a21}»
vercel --token «{a24}»
TWILIO_AUTH_TOKEN: «{h32}»
mailgun_api_key = «{h32}-{h8}-{h8}»
SENTRY_DSN=https://«{h32}»@o1.ingest.example.io/42
ENV NPM_TOKEN «{l36}»
spring.datasource.password=«{pw}»
  POSTGRES_PASSWORD: «{pw}»
'PASSWORD': '«{pw}»',
const dbPass = "«{pw}»";
let clientSecret: String = "«{w34}»"
os.environ["STRIPE_KEY"] = "«{a30}»"
process.env.JWT_SECRET || '«{l20}»'
"accessToken\\": \\"«{l40}»\\"
mongosh -u root -p «{pw}» admin
ldapsearch -D cn=admin -w «{pw}»
wget --http-password=«{pw}» https://example.com
smbclient //nas/share -U dev%«{pw}»
echo '«{pw}»' | sudo -S apt update
echo «{l36}» | docker login --password-stdin
kubectl create secret generic db --from-literal=password=«{pw}»
aws configure set aws_secret_access_key «{b40}»
ConvertTo-SecureString "«{pw}»" -AsPlainText
nmcli dev wifi connect Home password «{pw}»
psk="«{pw}»"
requirepass «{pw}»
mongodb+srv://app:«{pw}»@cluster0.example.net/shop
app:«{pw}»@tcp(db:3306)/shop
Endpoint=sb://x.example.net/;SharedAccessKeyName=root;SharedAccessKey=«{b43}=»
X-Api-Key: «{h8}-{h4}-{h4}-{h4}-{h12}»
Proxy-Authorization: Basic «{basic}»
grant_type=refresh_token&refresh_token=«{w43}»&client_id=web
I changed the password to «{pw}» yesterday
use «{pw}» as the password
user dev, pass «{pw}»
the token you need is «{l40}»
mot de passe : «{pw}»
wachtwoord: «{pw}»
| admin password | «{pw}» |
**API key:** `«{l32}»`
PrivateKey = «{b43}=»
"""
# The patterns were widened with both lists at hand, so they show what is covered, not how well that generalises.
RARER = """
groq says «gsk_{a52}» is revoked
«sk-or-v1-{h64}» is for openrouter
pasting the cohere one: «{a40}»
supabase gave me «sb_secret_{w31}»
netlify «nfp_{a36}»
«e2b_{h40}» for the sandbox
firecrawl: «fc-{h32}»
render «rnd_{a28}»
neon «napi_{l64}»
«cio{a32}» publishes the crate
cloudflare token «{w40}»
ALGOLIA_ADMIN_KEY=«{h32}»
AZURE_OPENAI_KEY="«{h32}»"
export RAILS_MASTER_KEY=«{h32}»
APP_KEY=base64:«{b43}=»
SECRET_KEY = 'django-insecure-«{l20}#(@{l20}»'
DB_PASS=«{pw}»
admin_pwd: «{pw}»
ansible_become_pass: «{pw}»
"client_secret":"«{w40}»"
:password => '«{pw}»'
val apiKey = "«{a24}»"
#define WIFI_PASSWORD "«{pw}»"
conn.setPassword("«{pw}»");
new Stripe("«sk_test_{a24}»")
DriverManager.getConnection(url, "app", "«{pw}»")
page.fill("#password", "«{pw}»")
git clone https://oauth2:«{a20}»@git.example.com/a/b.git
ftp://dev:«{pw}»@files.example.com
psql "host=db user=app password=«{pw}» dbname=shop"
docker run -e MYSQL_ROOT_PASSWORD=«{pw}» mysql
helm install db --set auth.rootPassword=«{pw}»
zip -P «{pw}» out.zip notes
net use Z: /user:dev «{pw}»
rabbitmqctl add_user app «{pw}»
echo "root:«{pw}»" | chpasswd
sonar-scanner -Dsonar.login=«{h40}»
Ocp-Apim-Subscription-Key: «{h32}»
wss://stream.example.com/v2?access_token=«{a30}»
https://eth.example.io/v3/«{h32}»
creds are dev@example.com:«{pw}»
test account: dev@example.com, password «{pw}»
the new db password will be «{pw}»
try again with «{pw}»
here's my key: «{l32}»
the pin is «48291736»
passphrase: «seven green lamps hum»
mật khẩu: «{pw}»
senha = «{pw}»
webhook secret «{h40}»
"""
LISTS = {"known": KNOWN, "rarer": RARER}


def examples(listing, seed=0):
    """Each line as (template, text, secret)."""
    rng = random.Random(seed)

    def fill(slot):
        if slot[1] == "pw":
            return (
                rng.choice(("Tr0ub4dor", "Sommer", "blueHeron", "zx9qw"))
                + str(rng.randrange(10, 2030))
                + rng.choice("!#x")
            )
        if slot[1] == "basic":
            return base64.b64encode(b"dev:" + rng.randbytes(9).hex().encode()).decode()
        return "".join(rng.choices(ALPHABETS[slot[1][0]], k=int(slot[1][1:])))

    for template in listing.strip().splitlines():
        text = re.sub(r"\{(pw|basic|[ahluwb]\d+)\}", fill, template).replace("\\n", "\n")
        before, secret, after = re.split("[«»]", text)
        yield template, before + secret + after, secret


def leaks(text, secret):
    """Whether any eight characters in a row from the secret's second half survive."""
    cleaned, start = redact(text), min(len(secret) // 2, max(0, len(secret) - 8))
    return any(secret[index : index + 8] in cleaned for index in range(start, max(start + 1, len(secret) - 7)))


def report_secrets(name, listing):
    cases = [case for seed in range(10) for case in examples(listing, seed)]
    missed = [template for template, text, secret in cases if leaks(text, secret)]
    for template in dict.fromkeys(missed):
        print(f"  missed {missed.count(template)}/10: {template}")
    print(f"{name}: removed {len(cases) - len(missed)} of {len(cases)} ({1 - len(missed) / len(cases):.0%})")


def report_false_alarms(data):
    rows = [json.loads(line) for line in (data / "messages.jsonl").read_text(encoding="utf-8").splitlines()]
    start = time.process_time()
    pairs = [(row["text"], redact(row["text"])) for row in rows]
    seconds = time.process_time() - start
    changed = [(text, cleaned) for text, cleaned in pairs if text != cleaned]
    for text, cleaned in changed:
        at = next(index for index, (old, new) in enumerate(zip(text + " ", cleaned, strict=False)) if old != new)
        print(f"  {PLACEHOLDER} after {text[max(0, at - 40) : at]!r}: {text[at : at + 40]!r}")
    print(f"changed {len(changed)} of {len(rows):,} real messages, at {seconds / len(rows) * 1e6:.0f} µs each")


if __name__ == "__main__":
    for list_name, list_text in LISTS.items():
        report_secrets(list_name, list_text)
    if len(sys.argv) > 1:
        report_false_alarms(Path(sys.argv[1]))
