"""The model's two passes: it groups the observations, then checks each group that crosses repositories."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from audit.models import CONTRACT_FIELDS, Pattern
from audit.patterns import drafting, nearness
from audit.patterns.coverage import Rule, Rules, covered_by
from audit.patterns.observations import Cluster, Observation
from tracker.lib.errors import Refusal
from tracker.lib.redact import redact
from tracker.lib.text import clip, counted, one_line
from tracker.llm.prompts import load_prompt, quote_untrusted
from tracker.llm.schemas import INTEGER, STRING, array, choice, nullable, record
from tracker.llm.types import Model, ModelError, Request
from tracker.models import Skill

REQUEST_CHARACTERS = 160_000
LINE_CHARACTERS = 400
CHECKED_MEMBERS = 40
OFFERED_SKILLS = 40
_PREVENTABILITY = {"judgement": 1, "partly": 2, "mechanical": 3}
_GROUPS = record(groups=array(record(name=STRING, shape=STRING, members=array(INTEGER))))
_CHECK = record(
    members=array(INTEGER),
    name=STRING,
    shape=STRING,
    covered_by=array(INTEGER),
    preventability=choice(*_PREVENTABILITY),
    action_kind=choice(*Pattern.Action.values),
    action=STRING,
    skill=nullable(STRING),
    contract=record(**dict.fromkeys(CONTRACT_FIELDS, STRING)),
)


class ModelPass:
    def __init__(self, model: Model, observations: list[Observation], rules: Rules) -> None:
        self.model, self.observations, self.rules = model, observations, rules
        # What the model left undone, and what the reader should know besides.
        self.failures: list[str] = []
        self.caveats: list[str] = []
        # Repositories go by number: a name can be a path, and tells the model nothing that it needs.
        projects = dict.fromkeys(each.project for each in observations if each.project)
        self._repos = {project: f"repo {number}" for number, project in enumerate(projects, 1)}

    def clusters(self) -> list[Cluster]:
        singles = [Cluster([each], each.title, each.account) for each in self.observations]
        parts = list(self._parts(singles))
        if len(parts) == 1:
            return self._checked(self._grouped(parts))
        found = self._grouped(list(self._parts(self._alike_together(singles))))
        self.caveats.append(
            f"The model read the material in {len(parts)} parts, so it can miss a shape seen only once in each part."
        )
        joined = self._grouped(list(self._parts(found)))
        absorbed = {member for cluster in joined for member in cluster.members}
        return self._checked([*joined, *(cluster for cluster in found if cluster.members[0] not in absorbed)])

    def _alike_together(self, singles: list[Cluster]) -> list[Cluster]:
        near = [member for cluster in nearness.propose(self.observations) for member in cluster.members]
        position = {member: index for index, member in enumerate(near)}
        return sorted(singles, key=lambda single: position.get(single.members[0], len(position)))

    def _parts(self, clusters: list[Cluster]) -> Iterator[list[Cluster]]:
        part: list[Cluster] = []
        size = 0
        for cluster in clusters:
            length = len(self._line(len(part), cluster, LINE_CHARACTERS).encode())
            if part and size + length > REQUEST_CHARACTERS:
                yield part
                part, size = [], 0
            part.append(cluster)
            size += length
        if part:
            yield part

    def _line(self, number: int, cluster: Cluster, length: int) -> str:
        repo = ", ".join(self._repos[project] for project in cluster.projects) or "unknown"
        text = clip(cluster.shape, max(length - len(cluster.name), 80))
        return quote_untrusted({"n": number, "repo": repo, "title": cluster.name, "text": text})

    def _grouped(self, parts: list[list[Cluster]]) -> list[Cluster]:
        system, found = load_prompt(__file__, "cluster"), []
        prompts = ["\n".join(self._line(n, each, LINE_CHARACTERS) for n, each in enumerate(part, 1)) for part in parts]
        requests = [Request("patterns", system, prompt, _GROUPS, batch="groups") for prompt in prompts]
        for part, reply in zip(parts, self.model.ask_all(requests), strict=True):
            if isinstance(reply, ModelError):
                raise Refusal(f"The model failed, so no run was recorded: {reply} Run it again, or add --no-model.")
            free = dict(enumerate(part, 1))
            for group in reply["groups"]:
                chosen = [number for number in dict.fromkeys(group["members"]) if number in free]
                if len(chosen) > 1 and _tidy(group["name"]):
                    members = [member for number in chosen for member in free.pop(number).members]
                    found.append(Cluster(members, _tidy(group["name"], 140), _tidy(group["shape"])))
        return found

    def _checked(self, clusters: list[Cluster]) -> list[Cluster]:
        crossing = [cluster for cluster in clusters if len(cluster.projects) > 1]
        offers = [([rule for rule, _ in self.rules.nearest(cluster)], _skills(cluster)) for cluster in crossing]
        requests = [self._question(cluster, *offer) for cluster, offer in zip(crossing, offers, strict=True)]
        kept = [cluster for cluster in clusters if len(cluster.projects) < 2]
        for cluster in kept:
            cluster.covered_by = covered_by(cluster, self.rules.surely_covering(cluster))
        for cluster, offer, reply in zip(crossing, offers, self.model.ask_all(requests), strict=True):
            drafting.draft(cluster)
            if isinstance(reply, ModelError):
                self.failures.append(f"The model did not check “{cluster.name}”, so its action is a stock one: {reply}")
                kept.append(cluster)
            elif checked := _as_checked(cluster, reply, *offer):
                kept.append(checked)
        if dropped := len(clusters) - len(kept):
            self.caveats.append(f"On a second look the model threw out {counted(dropped, 'cluster')} as forced.")
        return kept

    def _question(self, cluster: Cluster, rules: list[Rule], skills: dict[str, str]) -> Request:
        singles = [Cluster([each], each.title, each.account) for each in _shown(cluster)]
        parts = {
            "PROPOSAL": quote_untrusted({"name": cluster.name, "shape": cluster.shape}),
            "LESSONS": "\n".join(self._line(number, single, 1_200) for number, single in enumerate(singles, 1)),
            "RULES": quote_untrusted(
                [{"n": n, "where": rule.where, "text": rule.text} for n, rule in enumerate(rules, 1)]
            ),
            "SKILLS": quote_untrusted(skills),
        }
        prompt = "\n\n".join(f"{heading}\n{text}" for heading, text in parts.items())
        return Request("pattern_check", load_prompt(__file__, "check"), prompt, _CHECK, usable=_is_whole)


def _shown(cluster: Cluster) -> list[Observation]:
    """Every repository's first, then the rest while there is room."""
    firsts = {member.project: member for member in reversed(cluster.members)}
    return list(dict.fromkeys([*reversed(firsts.values()), *cluster.members]))[:CHECKED_MEMBERS]


def _skills(cluster: Cluster) -> dict[str, str]:
    """Those that its corrections were filed on, and those that every project sees."""
    own = sorted({member.issue.skill_id for member in cluster.members if member.issue})
    skills = Skill.objects.filter(merged_into=None).exclude(kind=Skill.Kind.MEMORY).order_by("pk")
    found = [*skills.filter(pk__in=own[:OFFERED_SKILLS]), *skills.filter(project=None)[:OFFERED_SKILLS]]
    return {skill.pk: clip(skill.what_it_does or "", 160) for skill in found}


def _is_whole(reply: dict[str, Any]) -> bool:
    texts = (reply["name"], reply["action"], *reply["contract"].values())
    return len(reply["members"]) < 2 or all(text.strip() for text in texts)


def _as_checked(cluster: Cluster, reply: dict[str, Any], rules: list[Rule], skills: dict[str, str]) -> Cluster | None:
    shown = _shown(cluster)
    members = [member for number, member in enumerate(shown, 1) if number in reply["members"]]
    if len(members) < 2:
        return None
    if 2 * len(members) > len(shown):
        # The sample bore the grouping out, so those that did not fit in the request still count.
        members += [member for member in cluster.members if member not in shown]
    skill = reply["skill"] if reply["action_kind"] == Pattern.Action.SKILL_EDIT and reply["skill"] in skills else None
    checked = replace(
        cluster,
        members=members,
        name=_tidy(reply["name"], 140),
        shape=_tidy(reply["shape"]),
        preventability=_PREVENTABILITY[reply["preventability"]],
        action_kind=reply["action_kind"],
        action=_tidy(reply["action"]),
        skill=skill,
        contract={name: _tidy(reply["contract"][name]) for name in CONTRACT_FIELDS},
    )
    if len(checked.projects) < 2:
        checked = Cluster(members, checked.name, checked.shape)
    covering = [rule for number, rule in enumerate(rules, 1) if number in reply["covered_by"]]
    checked.covered_by = covered_by(checked, covering)
    return checked


def _tidy(text: str, limit: int = 1_000) -> str:
    return clip(one_line(redact(text)), limit)
