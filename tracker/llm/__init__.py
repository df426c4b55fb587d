"""Language models behind one interface. Imports no Django."""

from tracker.llm.prompts import OWN_CALL_MARKER, load_prompt, quote_untrusted
from tracker.llm.schemas import array, choice, nullable, record
from tracker.llm.spec import model_from_spec
from tracker.llm.types import BudgetSpent, Model, ModelError, Request

__all__ = [
    "OWN_CALL_MARKER",
    "BudgetSpent",
    "Model",
    "ModelError",
    "Request",
    "array",
    "choice",
    "load_prompt",
    "model_from_spec",
    "nullable",
    "quote_untrusted",
    "record",
]
