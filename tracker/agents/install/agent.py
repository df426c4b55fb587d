"""Everything that one client gets: hooks, the MCP server, skills and, on a yes, the consult line."""

from tracker.agents.install import consult_line
from tracker.agents.install.clients import Client
from tracker.agents.install.hooks import set_loop_hooks, settings_of, switched_off
from tracker.agents.install.plan import Plan
from tracker.agents.install.server import plan_server
from tracker.agents.install.skills import plan_skills
from tracker.agents.live.wiring import plan_live_hook


def plan_agent(client: Client, *, remove: bool = False, consult: bool = False) -> Plan:
    settings = settings_of(client)
    set_loop_hooks(settings, client, () if remove else client.hooks)
    live = plan_live_hook(client, settings, remove=remove)
    server, skills = plan_server(client, settings, remove=remove), plan_skills(client, remove=remove)
    plan = Plan(settings.steps() + live.steps + server.steps + skills.steps, live.notes + server.notes + skills.notes)
    if remove:
        plan.steps += consult_line.remove_consult_line(client)
        return plan
    plan.notes += [*switched_off(settings), client.activation]
    if consult or consult_line.has_consult_line(client):
        plan.steps += consult_line.add_consult_line(client)
    return plan
