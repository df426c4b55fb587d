from django.contrib import admin
from django.urls import path
from django.views.generic import RedirectView

from tracker.serving.signin import sign_in
from tracker.serving.team.throttle import throttled_login

admin.autodiscover()

handler400 = "tracker.serving.errors.bad_request"
urlpatterns = [
    path("sign-in/<str:token>/", sign_in, name="sign-in"),
    path("admin/login/", throttled_login),
    path("", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", admin.site.urls),
]
