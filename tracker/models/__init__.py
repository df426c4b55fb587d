from tracker.models.accounts import SignInAttempt
from tracker.models.conversations import CaptureRun, Conversation, Forgotten, Message, SkillUse, SourceFile, ToolLog
from tracker.models.corrections import Correction
from tracker.models.guards import *  # noqa: F403
from tracker.models.issues import Event, Issue, Proof
from tracker.models.policy import PolicyChange
from tracker.models.projects import Project, ProjectFolder
from tracker.models.proposals import *  # noqa: F403
from tracker.models.skills import *  # noqa: F403
from tracker.models.usage import *  # noqa: F403

# ruff: noqa: F401
