from django.urls import include, path

from combat.views import records, screens

urlpatterns = [
    path("", include("combat.campaign_urls")),
    path("encounters/<uuid:encounter_id>/", screens.dashboard, name="dashboard"),
    path("encounters/<uuid:encounter_id>/go-live/", screens.go_live, name="go_live"),
    path("encounters/<uuid:encounter_id>/recap/", records.recap_page, name="recap"),
    path("encounters/<uuid:encounter_id>/log.md", records.log_download, name="log"),
    path("encounters/<uuid:encounter_id>/print/", records.sheet, name="sheet"),
    path("play/<uuid:campaign_id>/", screens.phone, name="phone"),
    path("t/<str:secret>", screens.watch, {"kind": "table"}, name="table"),
    path("o/<str:secret>", screens.watch, {"kind": "overlay"}, name="overlay"),
]
