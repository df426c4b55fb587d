import pytest
from django.contrib.auth.models import Permission, User
from django.contrib.messages import get_messages
from django.test import Client

from tracker import policy


@pytest.fixture
def staff(db):
    """A signed-in client with only these permissions: staff("view_issue")."""

    def sign_in(*codenames):
        user = User.objects.create(username=f"staff{User.objects.count()}", is_staff=True)
        user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def short_inbox(db):
    """For tests that open it many times: each card costs as much as a small page."""
    policy.change("inbox_size", policy.THRESHOLDS["inbox_size"].lowest, actor="tester")


@pytest.fixture
def post(admin_client):
    """POST as a superuser, and return the messages that are waiting to be shown."""

    def send(url, **fields):
        response = admin_client.post(url, fields)
        assert response.status_code == 302
        return " ".join(map(str, get_messages(response.wsgi_request)))

    return send
