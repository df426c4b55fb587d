from tracker.models.accounts import SignInAttempt

# ruff: noqa: F401
from tracker.models.actions import *  # noqa: F403
from tracker.models.conversations import CaptureRun, Conversation, Forgotten, Message, SkillUse, SourceFile, ToolLog
from tracker.models.corrections import Correction
from tracker.models.decisions import *  # noqa: F403
from tracker.models.github import *  # noqa: F403
from tracker.models.guards import *  # noqa: F403
from tracker.models.issues import Event, Issue, Proof
from tracker.models.live import *  # noqa: F403
from tracker.models.policy import PolicyChange
from tracker.models.projects import Project, ProjectFolder
from tracker.models.proposals import *  # noqa: F403
from tracker.models.repeats import *  # noqa: F403
from tracker.models.rules import *  # noqa: F403
from tracker.models.skills import *  # noqa: F403
from tracker.models.usage import *  # noqa: F403
from tracker.models.watches import *  # noqa: F403
