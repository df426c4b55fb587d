"""Everything that one client gets: hooks, skills and, on a yes, the consult line."""

from tracker.agents.install import consult_line
from tracker.agents.install.clients import Client
from tracker.agents.install.hooks import plan_hooks
from tracker.agents.install.plan import Plan
from tracker.agents.install.skills import plan_skills


def plan_agent(client: Client, *, remove: bool = False, consult: bool = False) -> Plan:
    hooks, skills = plan_hooks(client, remove=remove), plan_skills(client, remove=remove)
    plan = Plan(hooks.steps + skills.steps, hooks.notes + skills.notes)
    if remove:
        plan.steps += consult_line.remove_consult_line(client)
        return plan
    plan.notes.append(client.activation)
    if consult or consult_line.has_consult_line(client):
        plan.steps += consult_line.add_consult_line(client)
    return plan
