from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from tests.factories import write_skill
from tracker.models import Skill, SkillCopy, SkillVersion
from tracker.skills import sync_skills


@pytest.mark.django_db(transaction=True)
def test_syncs_that_race_add_each_skill_once(tmp_path):
    for number in range(10):
        write_skill(tmp_path / "library", f"skill-{number}")

    def sync(_):
        try:
            return sync_skills(folders=[tmp_path / "library"], projects=[]).added
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        added = [key for keys in pool.map(sync, range(3)) for key in keys]
    assert len(added) == Skill.objects.count() == SkillCopy.objects.count() == SkillVersion.objects.count() == 10
