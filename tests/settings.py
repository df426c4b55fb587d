from correctionloop.settings import *  # noqa: F403
