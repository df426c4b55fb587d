"""Loaded before Django: no test may see the developer's home, data, keys or model."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

KEPT = ("PATH", "LANG", "LC_ALL", "TMPDIR", "TEMP", "TMP", "SYSTEMROOT", "CI", "COLUMNS", "TERM")
KEPT_PREFIXES = ("HF_", "SSL_", "REQUESTS_CA", "CURL_CA", "NODE_EXTRA_CA", "PYTEST_", "TEST_", "OPENBLAS_", "PYTHON")

# The embedding model is the one thing shared with the real home: it is downloaded once, not once a run.
os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
for name in list(os.environ):
    if name not in KEPT and not name.startswith(KEPT_PREFIXES):
        del os.environ[name]

scratch = Path(tempfile.mkdtemp(prefix="correctionloop-tests-"))
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
os.environ.update(HOME=str(scratch), CORRECTIONLOOP_HOME=str(scratch / "data"), CORRECTIONLOOP_USER="tester")
# An empty value also keeps a .env file in the checkout from choosing the database or the model.
os.environ["CORRECTIONLOOP_ENV_FILES"] = ""
