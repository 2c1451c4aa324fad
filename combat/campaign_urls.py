"""Campaigns, their encounters and their people. The fight's own screens are in `combat.urls`."""

from django.urls import include, path

from combat.views import campaigns, encounters, home, join, party, people, presets

EDIT, IMPORT = {"action": party.edit}, {"action": party.read_in}
ARCHIVE, RESTORE = {"archived": True}, {"archived": False}

campaign = [
    path("", campaigns.detail, name="campaign"),
    path("settings/", campaigns.edit, name="campaign_settings"),
    path("duplicate/", campaigns.duplicate, name="campaign_duplicate"),
    path("archive/", campaigns.archive, ARCHIVE, name="campaign_archive"),
    path("restore/", campaigns.archive, RESTORE, name="campaign_restore"),
    path("delete/", campaigns.delete, name="campaign_delete"),
    path("camp/", campaigns.camp, name="campaign_camp"),
    path("presets/", presets.edit, name="presets"),
    path("presets/delete/", presets.delete, name="preset_delete"),
    path("encounters/new/", encounters.create, name="encounter_new"),
    path("party/", campaigns.party_list, name="campaign_party"),
    path("party/new/", party.add, EDIT, name="character_new"),
    path("party/import/", party.add, IMPORT, name="character_import_new"),
    path("invite/", people.invite, name="invite"),
    path("lock/", people.lock_joining, {"locked": True}, name="joining_lock"),
    path("unlock/", people.lock_joining, {"locked": False}, name="joining_unlock"),
    path("renew/", people.renew_links, name="links_renew"),
]

encounter = [
    path("start/", encounters.start, name="encounter_start"),
    path("rename/", encounters.rename, name="encounter_rename"),
    path("duplicate/", encounters.duplicate, name="encounter_duplicate"),
    path("archive/", encounters.archive, ARCHIVE, name="encounter_archive"),
    path("restore/", encounters.archive, RESTORE, name="encounter_restore"),
    path("delete/", encounters.delete, name="encounter_delete"),
]

character = [
    path("", party.change, EDIT, name="character"),
    path("import/", party.change, IMPORT, name="character_import"),
    path("delete/", party.delete, name="character_delete"),
    path("absent/", people.mark_absent, {"absent": True}, name="character_absent"),
    path("arrived/", people.mark_absent, {"absent": False}, name="character_arrived"),
    path("free/", people.free_seat, name="character_free"),
]

seat = [
    path("", join.seat, name="seat"),
    path("<uuid:character_id>/", party.change_own, EDIT, name="seat_character"),
    path("<uuid:character_id>/import/", party.change_own, IMPORT, name="seat_import"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("demo/", home.start_demo, name="demo"),
    path("campaigns/new/", campaigns.create, name="campaign_new"),
    path("campaigns/<uuid:campaign_id>/", include(campaign)),
    path("encounters/<uuid:encounter_id>/", include(encounter)),
    path("characters/<uuid:character_id>/", include(character)),
    path("players/<uuid:player_id>/remove/", people.remove_player, name="player_remove"),
    path("seat-requests/<uuid:request_id>/grant/", people.grant_seat, name="seat_grant"),
    path("seat-requests/<uuid:request_id>/refuse/", people.refuse_seat, name="seat_refuse"),
    path("j/<str:secret>", join.join, name="join"),
    path("waiting/<uuid:character_id>/", join.answer, name="seat_answer"),
    path("play/<uuid:campaign_id>/seat/", include(seat)),
]
