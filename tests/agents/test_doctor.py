from tests.factories import write_skill


def test_doctor_is_not_content_when_a_closed_issues_rule_is_gone(cli, home):
    write_skill(home / ".claude/skills")
    path = home / ".claude/skills/deps/SKILL.md"
    before = path.read_bytes()
    cli("record", "no, always add packages with pnpm", "--skill", "deps")
    draft = cli("apply", "deps", "--json").json
    cli("apply", "--go", draft["proposal"])
    cli("apply", "--confirm", *draft["issues"])
    assert cli("doctor").code == 0

    path.write_bytes(before)

    assert [problem["kind"] for problem in cli("doctor", "--json").json["problems"]] == ["lost_rule"]
