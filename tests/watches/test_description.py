from tracker.apply.pull_requests import description


def test_a_pull_request_gives_the_record_that_the_page_does(story):
    story.tell("KUB")
    assert "Record: Kept 1 of 2 chances so far." in description._section(story.issue, [])[1]
